//! Text, from the distance fields that `build.rs` makes of the typeface. One sheet serves every size and weight.

use super::batch::Batch;
use super::sprites::Sprite;
use super::tint::Tint;
use crate::geometry::{Vec2, vec2};

struct Glyph {
    /// In texels, as is `corner`: its box's top left, from the pen on the baseline.
    advance: f32,
    corner: [f32; 2],
    place: [u16; 4],
}

include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

/// The sheet is stored as each texel's difference from the one above.
// A browser compiles again, at length, any function with a hot loop. This keeps that function small.
#[inline(never)]
pub(super) fn sheet_texels() -> Vec<u8> {
    let mut texels = include_bytes!(concat!(env!("OUT_DIR"), "/glyphs.bin")).to_vec();
    for index in SHEET[0].into()..texels.len() {
        texels[index] = texels[index].wrapping_add(texels[index - usize::from(SHEET[0])]);
    }
    texels
}

/// A vertex holds a letter's size and edge as whole numbers of these.
pub(super) const SIZE_STEPS: f32 = 256.0;
pub(super) const EDGE_STEPS: f32 = 1024.0;
const CAPITAL_HEIGHT: f32 = 0.69;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub tint: Tint,
    pub align: Align,
    /// How far the strokes are thickened, and the extra space between letters, in ems.
    weight: f32,
    tracking: f32,
    has_halo: bool,
}

impl Style {
    pub const fn new(size: f32, tint: Tint) -> Self {
        Self { size, tint, align: Align::Left, weight: 0.014, tracking: 0.015, has_halo: false }
    }

    pub const fn bold(self) -> Self {
        Self { weight: 0.036, tracking: self.tracking + 0.035, ..self }
    }

    /// For capitals.
    pub const fn spaced(self) -> Self {
        Self { tracking: self.tracking + 0.08, ..self }
    }

    /// A dark edge, for text over the playing field.
    pub const fn haloed(self) -> Self {
        Self { has_halo: true, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn centered(self) -> Self {
        self.aligned(Align::Center)
    }

    pub const fn tinted(self, tint: Tint) -> Self {
        Self { tint, ..self }
    }

    /// Made smaller, if need be, for the text to fit this width.
    pub fn fitted(self, text: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width(text)).clamp(0.0, 1.0), ..self }
    }

    pub fn width(&self, text: &str) -> f32 {
        (text.chars().map(|character| glyph(character).advance / EM + self.tracking).sum::<f32>() - self.tracking)
            .max(0.01)
            * self.size
    }

    pub fn line_height(&self) -> f32 {
        self.size * 1.35
    }

    /// Breaks at spaces, and inside a word only when it is longer than a line.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let mut used = 0.0;
                let overflow = rest.char_indices().find(|&(index, character)| {
                    used += (glyph(character).advance / EM + self.tracking) * self.size;
                    used > width && index > 0
                });
                let Some((limit, character)) = overflow else { break };
                let end = if character == ' ' {
                    limit
                } else {
                    rest[..limit].rfind(' ').filter(|&space| space > 0).unwrap_or(limit)
                };
                lines.push(&rest[..end]);
                rest = rest[end..].trim_start();
            }
            lines.push(rest);
        }
        lines
    }
}

#[inline]
fn glyph(character: char) -> &'static Glyph {
    let ascii = |character: char| character as usize - ' ' as usize;
    let index = match character {
        ' '..='~' => ascii(character),
        _ if character.is_whitespace() => ascii(' '),
        _ => GLYPHS.binary_search_by_key(&character, |&(known, _)| known).unwrap_or(ascii('?')),
    };
    &GLYPHS[index].1
}

impl Batch {
    /// `at` is halfway up the capitals.
    pub fn text(&mut self, text: &str, at: Vec2, style: Style) {
        self.text_along(text, at, Vec2::X, style);
    }

    pub fn text_along(&mut self, text: &str, at: Vec2, axis: Vec2, style: Style) {
        let before = match style.align {
            Align::Left => 0.0,
            Align::Center => style.width(text) / 2.0,
            Align::Right => style.width(text),
        };
        let start = at + axis.rotate(vec2(-before, style.size * CAPITAL_HEIGHT / 2.0));
        if style.has_halo {
            let halo = Style { weight: 0.85 * SPREAD / EM, tint: style.tint.lit([0.03; 3]), ..style };
            self.letters(text, start, axis, halo);
        }
        self.letters(text, start, axis, style);
    }

    fn letters(&mut self, text: &str, mut pen: Vec2, axis: Vec2, style: Style) {
        let (across, down, color) = (axis * (style.size / EM), axis.perp() * (style.size / EM), style.tint.bytes());
        let edge = 0.5 - style.weight * EM / (2.0 * SPREAD);
        let settings = [((style.size * SIZE_STEPS) as u16).max(1), (edge * EDGE_STEPS) as u16];
        for Glyph { advance, corner, place } in text.chars().map(glyph) {
            if place[2] > 0 {
                let (first, width, height) = (
                    pen + across * corner[0] + down * corner[1],
                    across * f32::from(place[2]),
                    down * f32::from(place[3]),
                );
                self.quad(
                    Sprite::on_sheet(*place, SHEET),
                    [first, first + width, first + width + height, first + height],
                    color,
                    settings,
                );
            }
            pen += across * (advance + style.tracking * EM);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_fit_and_lose_no_letter() {
        let style = Style::new(16.0, Tint::WHITE);
        let text = "Привет, a note with one averyveryveryverylongwordindeed in it";
        for width in [5.0, 60.0, 140.0, 900.0] {
            let lines = style.wrap(text, width);
            assert!(lines.iter().all(|line| style.width(line) <= width || line.chars().count() == 1), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
