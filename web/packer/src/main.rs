//! Packs standard input as LZMA. The game's wasm is over a quarter smaller so than with gzip, which browsers can unpack.

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    // Wasm has no alignment, so a byte's position says nothing about it.
    let options = LzmaOptions { dict_size: 1 << 23, pb: 0, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_use_header(io::stdout().lock(), &options, Some(bytes.len() as u64))?;
    writer.write_all(&bytes)?;
    writer.finish()?.flush()
}
