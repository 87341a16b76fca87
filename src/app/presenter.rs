//! All that shows the simulation and changes nothing in it: picture, sound, HUD, notices and the overlay.

use super::audio::Audio;
use super::pacer::Pacer;
use super::render::{Effects, Lens, Moment, Renderer, Tint};
use super::screens::{Hints, Hud, Notices, Overlay, TitleCard};
use super::settings::Settings;
use super::ui::Ui;
use crate::geometry::{Bounds, Frame, Vec2, vec2};
use crate::playtest::Second;
use crate::sim::{Event, Sim};

pub struct Presenter {
    pub renderer: Renderer,
    pub pacer: Pacer,
    pub effects: Effects,
    pub audio: Audio,
    pub hud: Hud,
    pub hints: Hints,
    pub notices: Notices,
    pub overlay: Overlay,
    pub title_card: TitleCard,
}

impl Presenter {
    pub fn new() -> Result<Self, String> {
        Ok(Self {
            renderer: Renderer::new()?,
            pacer: Pacer::default(),
            effects: Effects::default(),
            audio: Audio::default(),
            hud: Hud::default(),
            hints: Hints::default(),
            notices: Notices::default(),
            overlay: Overlay::default(),
            title_card: TitleCard::default(),
        })
    }

    pub fn observe(&mut self, events: &[Event], sim: &Sim, settings: &Settings) {
        for event in events {
            if matches!(event, Event::Zone(_)) {
                (self.effects, self.title_card) = (Effects::default(), TitleCard::of(&sim.zone().title));
            }
            self.effects.observe(event, sim, settings);
            self.audio.observe(event, sim);
            self.notices.observe(event, sim);
        }
    }

    /// Forgets what was on screen, after a jump to another time or departure. `earlier` refills the overlay's graph.
    pub fn cut<'a>(&mut self, earlier: impl Iterator<Item = &'a Second>) {
        (self.pacer, self.effects, self.hud, self.title_card) = Default::default();
        self.overlay.restart(earlier);
    }

    /// Draws the map and whatever is on it. `window` is in pixels.
    pub fn draw_world(&mut self, sim: &Sim, window: Vec2, ui: &mut Ui, settings: &Settings) -> Lens {
        let moment = Moment { sim, lag: self.pacer.lag(), time: ui.time };
        let view = self.pacer.view(sim.view());
        let shaken = Frame::new(view.center + self.effects.shake(settings), view.size, view.angle());
        let lens = Lens::new(self.overlay.pulled_back(shaken, sim), window);
        self.renderer.draw_world(moment, &lens, &self.effects);
        if self.overlay.is_shown {
            let metres_a_unit = lens.view.size.y / (lens.viewport().size().y * ui.size.y);
            self.overlay.draw_on_map(&mut self.renderer.world, moment, &lens, metres_a_unit);
        }
        letterbox(ui, &lens);
        Hud::draw_hurt(ui, self.effects.hurt * if settings.flashes { 1.0 } else { 0.3 });
        lens
    }
}

fn letterbox(ui: &mut Ui, lens: &Lens) {
    let margin = lens.viewport().min * ui.size;
    let bar = if margin.x > margin.y { vec2(margin.x, ui.size.y) } else { vec2(ui.size.x, margin.y) };
    if bar.min_element() > 0.5 {
        ui.batch.fill(Bounds { min: Vec2::ZERO, max: bar }, Tint::BLACK);
        ui.batch.fill(Bounds { min: ui.size - bar, max: ui.size }, Tint::BLACK);
    }
}
