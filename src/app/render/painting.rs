//! The owner's own pictures: their sheet, and what a map paints with them.

use super::batch::Batch;
use super::sprites::Sprite;
use super::tint::Tint;
use crate::geometry::{Bounds, Vec2};
use crate::zone::{Gallery, PictureUse, Stamp, Zone};

/// Premultiplied, as the atlas is.
pub(super) fn texels(gallery: &Gallery) -> Vec<[u8; 4]> {
    let mut sheet = vec![[0; 4]; (gallery.side * gallery.side) as usize];
    for (PictureUse { clear_color, .. }, (picture, region)) in &gallery.pictures {
        let rows = picture.pixels().unwrap_or_default().chunks(region.size.x as usize);
        for (line, row) in sheet.chunks_mut(gallery.side as usize).skip(region.corner.y as usize).zip(rows) {
            for (texel, &[red, green, blue, alpha]) in line[region.corner.x as usize..].iter_mut().zip(row) {
                let alpha = if *clear_color == Some([red, green, blue]) { 0 } else { alpha };
                *texel = [red, green, blue, 255].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8);
            }
        }
    }
    sheet
}

fn each_sprite(zone: &Zone, window: Bounds, mut visit: impl FnMut(Sprite, [Vec2; 4], [f32; 4])) {
    let (painting, size_of) =
        (&zone.map.painting, |picture: &PictureUse| Some(zone.painted.get(picture)?.size.as_vec2()));
    for layer in painting.layers.iter().filter(|layer| layer.is_visible) {
        painting.each_stamp(layer, window, size_of, |Stamp { picture, part, corners }| {
            let is_in_picture = |size: &Vec2| part.min.min_element() >= 0.0 && part.max.cmple(*size).all();
            if size_of(picture).is_some_and(|size| is_in_picture(&size)) {
                visit(Sprite::in_picture(zone.painted[picture], part), corners, layer.tint);
            }
        });
    }
}

pub(super) fn draw(batch: &mut Batch, zone: &Zone, window: Bounds) {
    each_sprite(zone, window, |sprite, corners, [red, green, blue, opacity]| {
        batch.quad(sprite, corners, Tint::WHITE.lit([red, green, blue]).faded(opacity).bytes(), [0; 2]);
    });
}

/// Where something is painted, it stands for the built-in walls and for furniture with no look.
pub(super) fn covers(zone: &Zone, point: Vec2) -> bool {
    let mut is_covered = false;
    if !zone.painted.is_empty() {
        each_sprite(zone, Bounds::around(point, Vec2::splat(0.01)), |_, _, tint| is_covered |= tint[3] > 0.9);
    }
    is_covered
}
