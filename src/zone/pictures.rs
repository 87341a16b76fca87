//! The owner's pictures. They are no part of a zone's hash, a save or a recording.

use crate::files::extension;
use glam::{UVec2, uvec2};
use std::sync::OnceLock;

/// Of one picture, and of the sheet that they all share.
pub const MAX_PICTURE_SIDE: u32 = 4096;

pub fn names_picture(look: &str) -> bool {
    look.contains('.') && extension(look) == "png"
}

/// A PNG file. Copies of a set share one, so that it is decoded once.
pub struct Picture {
    pub bytes: Vec<u8>,
    pixels: OnceLock<Result<Vec<[u8; 4]>, String>>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "a picture of {} bytes", self.bytes.len())
    }
}

fn unreadable(error: png::DecodingError) -> String {
    format!("it cannot be read as a PNG ({error}); save it again as one")
}

impl Picture {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, pixels: OnceLock::new() }
    }

    /// From its header alone.
    pub fn size(&self) -> Result<UVec2, String> {
        let (width, height) = png::Decoder::new(&self.bytes[..]).read_header_info().map_err(unreadable)?.size();
        if width.max(height) > MAX_PICTURE_SIDE {
            return Err(format!("it is {width} × {height} pixels, over the limit of {MAX_PICTURE_SIDE} a side"));
        }
        Ok(uvec2(width, height))
    }

    /// Red, green, blue and alpha, row by row. Call `size` first.
    pub fn pixels(&self) -> Result<&[[u8; 4]], String> {
        self.pixels.get_or_init(|| self.decode().map_err(unreadable)).as_deref().map_err(String::clone)
    }

    fn decode(&self) -> Result<Vec<[u8; 4]>, png::DecodingError> {
        let mut decoder = png::Decoder::new(&self.bytes[..]);
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size()];
        let is_grey = reader.next_frame(&mut bytes)?.color_type == png::ColorType::GrayscaleAlpha;
        Ok(if is_grey {
            bytes.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect()
        } else {
            bytes.as_chunks().0.to_vec()
        })
    }
}

/// In the sheet's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub corner: UVec2,
    pub size: UVec2,
    pub sheet_side: u32,
}
