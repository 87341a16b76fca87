//! Where each sprite is in the atlas. `build.rs` writes the constants from `art/atlas.txt`.

use super::tint::Tint;
use crate::geometry::{Bounds, Vec2, vec2};
use crate::zone::{Region, RoleLook, Tuning};

const ATLAS_SIZE: Vec2 = vec2(2048.0, 2048.0);
/// Texture coordinates are 16-bit.
pub(super) const UV_RANGE: f32 = 32768.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub(super) min: [u16; 2],
    pub(super) max: [u16; 2],
}

include!(concat!(env!("OUT_DIR"), "/sprites.rs"));

/// A white disc with a soft edge. It lies beyond the atlas, and the shader works it out: it and its parts cover much of
/// the screen, and with no graphics card a texel costs twice as much as all the rest of a pixel.
pub const SHADOW: Sprite = Sprite { min: [40_960; 2], max: [57_344; 2] };
pub const SOLID: Sprite = SHADOW.part([0.5, 0.5], [0.5, 0.5]);
/// From opaque at the top to clear.
pub const FADE: Sprite = SHADOW.part([0.5, 0.85], [0.5, 1.0]);

impl Sprite {
    const fn in_atlas(place: [u16; 4]) -> Self {
        Self::on_sheet(place, [ATLAS_SIZE.x as u16, ATLAS_SIZE.y as u16])
    }

    pub(super) const fn on_sheet([x, y, width, height]: [u16; 4], sheet: [u16; 2]) -> Self {
        let (across, down) = (UV_RANGE as u16 / sheet[0], UV_RANGE as u16 / sheet[1]);
        Self { min: [x * across, y * down], max: [(x + width) * across, (y + height) * down] }
    }

    /// A part of one of the owner's pictures, in its pixels. Their sheet lies below the atlas.
    pub(super) fn in_picture(region: Region, part: Bounds) -> Self {
        let steps = UV_RANGE / region.sheet_side as f32;
        // One step in from each edge, so that rounding never reaches the next tile.
        let uv = |pixel: Vec2, inset: f32| {
            ((region.corner.as_vec2() + pixel) * steps + inset + vec2(0.0, UV_RANGE)).to_array().map(|part| part as u16)
        };
        Self { min: uv(part.min, 1.0), max: uv(part.max, -1.0) }
    }

    /// The picture that a `look` names, if it is there.
    pub fn of_look(look: &str, tuning: &Tuning) -> Option<Self> {
        let region = *tuning.pictures.get(look)?;
        Some(Self::in_picture(region, Bounds { min: Vec2::ZERO, max: region.size.as_vec2() }))
    }

    /// The texture coordinates of a point given from 0 to 1 on each axis.
    pub(super) const fn uv(self, [x, y]: [f32; 2]) -> [u16; 2] {
        const fn between(low: u16, high: u16, share: f32) -> u16 {
            (low as f32 + (high as f32 - low as f32) * share) as u16
        }
        [between(self.min[0], self.max[0], x), between(self.min[1], self.max[1], y)]
    }

    pub const fn part(self, min: [f32; 2], max: [f32; 2]) -> Self {
        Self { min: self.uv(min), max: self.uv(max) }
    }

    /// Width over height.
    pub fn aspect(self) -> f32 {
        let size =
            vec2(self.max[0].abs_diff(self.min[0]).into(), self.max[1].abs_diff(self.min[1]).into()) * ATLAS_SIZE;
        size.x / size.y
    }

    pub fn named(prefix: &str, name: &str) -> Option<Self> {
        let wanted = || prefix.bytes().chain(name.bytes());
        BY_NAME.binary_search_by(|(known, _)| known.bytes().cmp(wanted())).ok().map(|index| BY_NAME[index].1)
    }
}

pub fn item(name: &str, tuning: &Tuning) -> Sprite {
    let look = tuning.items.get(name).and_then(|item| item.look.as_deref()).unwrap_or(name);
    let own = tuning.pictures.get(look).map(|&region| frame(region, 0));
    own.or_else(|| Sprite::named("item_", look)).or_else(|| Sprite::named("item_", name)).unwrap_or(ITEM_UNKNOWN)
}

/// A picture that is a whole number of times as wide as it is tall is a strip of square frames.
fn frame(region: Region, index: u32) -> Sprite {
    let size = region.size;
    let count = if size.x.is_multiple_of(size.y) { size.x / size.y } else { 1 };
    let (width, left) = ((size.x / count) as f32, (index % count) as f32);
    Sprite::in_picture(region, Bounds { min: vec2(left * width, 0.0), max: vec2((left + 1.0) * width, size.y as f32) })
}

/// A walk cycle and a corpse.
pub struct Figure {
    pub walk: [Sprite; 4],
    pub dead: Sprite,
    /// Its sprite is this many radii across.
    pub cell: f32,
    /// Sets the roles apart by brightness too, for anyone who cannot go by colour.
    pub light: [f32; 3],
    color: u32,
}

pub const ASTRONAUT: Figure = Figure {
    walk: [ASTRONAUT_0, ASTRONAUT_1, ASTRONAUT_2, ASTRONAUT_3],
    dead: ASTRONAUT_DEAD,
    light: [1.0; 3],
    cell: 3.6,
    color: 0xffffff,
};

/// A role's figure, with any colour of its own.
#[derive(Clone, Copy)]
pub struct Look {
    pub figure: &'static Figure,
    /// The owner's, which takes the place of the figure's sprites.
    picture: Option<Region>,
    pub tint: Option<Tint>,
}

impl Look {
    pub fn of(role: Option<&str>, tuning: &Tuning) -> Self {
        let role = role.and_then(|role| tuning.roles.get(role));
        let look = role.map_or(&RoleLook::Fragile, |role| &role.look);
        let picture = if let RoleLook::Picture(path) = look { tuning.pictures.get(path).copied() } else { None };
        let figure = if picture.is_some() { &PICTURED } else { figure(look) };
        Self { figure, picture, tint: role.and_then(|role| role.tint).map(Tint::rgb) }
    }

    pub fn walking(self, stride: u32) -> Sprite {
        self.picture.map_or(self.figure.walk[stride as usize % 4], |picture| frame(picture, stride))
    }

    pub fn dead(self) -> Sprite {
        self.picture.map_or(self.figure.dead, |picture| frame(picture, 0))
    }

    /// Across and down. A picture that is no strip keeps its shape.
    pub fn size(self, radius: f32) -> Vec2 {
        let shape = self.picture.map(|picture| picture.size).filter(|size| !size.x.is_multiple_of(size.y));
        self.figure.cell * radius * shape.map_or(Vec2::ONE, |size| size.as_vec2() / size.max_element() as f32)
    }

    /// Of its blood or sparks.
    pub fn color(self) -> Tint {
        self.tint.unwrap_or(Tint::hex(self.figure.color))
    }
}

const PICTURED: Figure = Figure { cell: 2.6, color: 0xd8d8d8, ..ASTRONAUT };

fn figure(look: &RoleLook) -> &'static Figure {
    match look {
        RoleLook::Fragile | RoleLook::Picture(_) => &Figure {
            walk: [FRAGILE_0, FRAGILE_1, FRAGILE_2, FRAGILE_3],
            dead: FRAGILE_DEAD,
            light: [0.92; 3],
            cell: 3.35,
            color: 0x9fc48a,
        },
        RoleLook::Slow => &Figure {
            walk: [SLOW_0, SLOW_1, SLOW_2, SLOW_3],
            dead: SLOW_DEAD,
            light: [1.0; 3],
            cell: 2.75,
            color: 0xff8a2a,
        },
        RoleLook::Quick => &Figure {
            walk: [QUICK_0, QUICK_1, QUICK_2, QUICK_3],
            dead: QUICK_DEAD,
            light: [1.5, 1.9, 1.5],
            cell: 3.3,
            color: 0xff3d8b,
        },
        RoleLook::Guard => &Figure {
            walk: [GUARD_0, GUARD_1, GUARD_2, GUARD_3],
            dead: GUARD_DEAD,
            light: [1.15; 3],
            cell: 3.1,
            color: 0x58a8ff,
        },
        RoleLook::Boss => &Figure {
            walk: [BOSS_0, BOSS_1, BOSS_2, BOSS_3],
            dead: BOSS_DEAD,
            light: [1.0; 3],
            cell: 2.9,
            color: 0xb070ff,
        },
        RoleLook::Spitter => &Figure {
            walk: [SPITTER_0, SPITTER_1, SPITTER_2, SPITTER_3],
            dead: SPITTER_DEAD,
            light: [1.0; 3],
            cell: 3.4,
            color: 0x84d41e,
        },
        RoleLook::Charger => &Figure {
            walk: [CHARGER_0, CHARGER_1, CHARGER_2, CHARGER_3],
            dead: CHARGER_DEAD,
            light: [1.0; 3],
            cell: 3.1,
            color: 0x6d8fc4,
        },
        RoleLook::Brood => &Figure {
            walk: [BROOD_0, BROOD_1, BROOD_2, BROOD_3],
            dead: BROOD_DEAD,
            light: [1.0; 3],
            cell: 2.7,
            color: 0xa978f5,
        },
        RoleLook::Mite => &Figure {
            walk: [MITE_0, MITE_1, MITE_2, MITE_3],
            dead: MITE_DEAD,
            light: [0.66, 0.85, 0.92],
            cell: 3.6,
            color: 0xb8f8ff,
        },
        RoleLook::Canister => &Figure {
            walk: [CANISTER_0, CANISTER_1, CANISTER_2, CANISTER_3],
            dead: CANISTER_DEAD,
            light: [1.0; 3],
            cell: 3.1,
            color: 0xffe92e,
        },
        RoleLook::Sorter => &Figure {
            walk: [SORTER_0, SORTER_1, SORTER_2, SORTER_3],
            dead: SORTER_DEAD,
            light: [1.0; 3],
            cell: 2.8,
            color: 0x5fe0cc,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::zone::{DECAL_LOOKS, FURNITURE_LOOKS, ITEM_LOOKS, ROOM_LOOKS, ZoneSet};

    #[test]
    fn every_look_that_a_zone_may_name_has_a_sprite() {
        let floors = ROOM_LOOKS.iter().flat_map(|look| (0..3).map(move |variant| format!("floor_{look}_{variant}")));
        let decals = DECAL_LOOKS.iter().map(|look| format!("decal_{look}"));
        let zone = ZoneSet::built_in().start().clone();
        let items = zone
            .tuning
            .items
            .iter()
            .map(|(name, item)| item.look.as_deref().unwrap_or(name))
            .chain(ITEM_LOOKS.iter().copied());
        let items = items.map(|look| format!("item_{look}"));
        let names = floors.chain(decals).chain(items).chain(FURNITURE_LOOKS.iter().map(|&look| look.into()));
        assert_eq!(names.filter(|name| Sprite::named("", name).is_none()).collect::<Vec<_>>(), [""; 0]);
    }
}
