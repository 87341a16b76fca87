//! Lamps pool light on the floor of their own room.

use super::tint::Tint;
use crate::geometry::Vec2;
use crate::nav::Space;
use crate::zone::RoomId;

const NIGHT: [f32; 3] = [0.56, 0.6, 0.72];
/// A room with no lamps at all is lit evenly, so that a rough map is not played in the dark.
const EVEN: [f32; 3] = [1.0; 3];
const LAMP_STRENGTH: f32 = 0.95;
const BRIGHTEST: f32 = 1.9;

struct Lamp {
    at: Vec2,
    inverse_area: f32,
    color: [f32; 3],
}

#[derive(Default)]
pub(super) struct Lighting {
    rooms: Vec<Vec<Lamp>>,
}

impl Lighting {
    pub fn new(space: &Space) -> Self {
        let mut rooms: Vec<Vec<Lamp>> = space.map().rooms.iter().map(|_| Vec::new()).collect();
        for light in &space.map().lights {
            if let Some(room) = space.room_near(light.at) {
                let color = Tint::rgb(light.color).faded(LAMP_STRENGTH).channels();
                rooms[room].push(Lamp { at: light.at, inverse_area: 1.0 / (light.radius * light.radius), color });
            }
        }
        Self { rooms }
    }

    pub fn at(&self, room: Option<RoomId>, point: Vec2) -> [f32; 3] {
        let lamps = room.map_or(&[][..], |room| &self.rooms[room]);
        let mut light = if room.is_some() && lamps.is_empty() { EVEN } else { NIGHT };
        for lamp in lamps {
            let closeness = 1.0 - lamp.at.distance_squared(point) * lamp.inverse_area;
            if closeness > 0.0 {
                light = std::array::from_fn(|channel| light[channel] + lamp.color[channel] * closeness * closeness);
            }
        }
        // All channels alike, or an orange lamp would turn green where it is brightest.
        let strongest = light.into_iter().fold(BRIGHTEST, f32::max);
        light.map(|channel| channel * BRIGHTEST / strongest)
    }
}
