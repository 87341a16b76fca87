use super::batch::Batch;
use super::effects::Effects;
use super::gpu::{Gpu, Part};
use super::lens::Lens;
use super::moment::Moment;
use super::scenery::Scenery;
use super::{actors, painting, things};
use crate::geometry::Vec2;
use crate::zone::Gallery;
use std::sync::Arc;

pub struct Renderer {
    gpu: Gpu,
    /// The one that the GPU has.
    gallery: Arc<Gallery>,
    scenery: Scenery,
    /// How many quads at the start of `world` are scenery, which stays from frame to frame.
    scenery_count: usize,
    /// In metres. Whatever is added after `draw_world` goes on top.
    pub world: Batch,
    actors: actors::Actors,
}

impl Renderer {
    pub fn new() -> Result<Self, String> {
        Ok(Self {
            gpu: Gpu::new()?,
            gallery: Arc::default(),
            scenery: Scenery::default(),
            scenery_count: 0,
            world: Batch::default(),
            actors: actors::Actors::default(),
        })
    }

    pub fn warm_up(&self) {
        self.gpu.make_mipmaps();
    }

    /// Effects go under the actors, so that none can hide an enemy or an attack.
    pub fn draw_world(&mut self, moment: Moment, lens: &Lens, effects: &Effects) {
        self.take_pictures(&moment.sim.zones().gallery);
        if self.scenery.refresh(&mut self.world, moment.sim, lens.bounds()) {
            self.scenery_count = self.world.count();
        }
        self.world.truncate(self.scenery_count);
        effects.draw_remains(&mut self.world, lens);
        things::draw(&mut self.world, moment, lens);
        effects.draw(&mut self.world, lens);
        self.actors.draw(&mut self.world, moment, lens, effects);
    }

    fn take_pictures(&mut self, gallery: &Arc<Gallery>) {
        if !gallery.pictures.is_empty() && !Arc::ptr_eq(gallery, &self.gallery) {
            if *gallery != self.gallery {
                self.gpu.set_pictures(gallery.side, &painting::texels(gallery));
            }
            self.gallery = gallery.clone();
        }
    }

    /// `interface` is in units of which the window is `interface_size` across. Warnings and shots go over a HUD, and
    /// under a menu or a letterbox.
    pub fn present(&mut self, lens: &Lens, interface: &Batch, interface_size: Vec2, is_in_play: bool) {
        let (floors, scene_end, projection) =
            (self.scenery.opaque_floors.clone(), self.world.count(), lens.projection());
        self.world.append(&self.actors.alerts);
        let alerts_end = self.world.count();
        self.world.append(interface);
        let mut parts = [
            Part::new(0..floors.start, projection),
            Part { is_floor: true, ..Part::new(floors.clone(), projection) },
            Part::new(floors.end..scene_end, projection),
            Part::new(scene_end..alerts_end, projection),
            Part::new(alerts_end..self.world.count(), lens.flat_projection(interface_size)),
        ];
        if is_in_play && lens.viewport().size().min_element() > 0.99 {
            parts.swap(3, 4);
        }
        self.gpu.draw(self.world.quads(), &parts);
    }
}
