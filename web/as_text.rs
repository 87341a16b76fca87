//! Writes standard input as text that can sit inside a page's `<script>` element: seven characters for six bytes,
//! where base64 takes eight. `unpack` in `web/unpack.js` reads it.

use std::io::{self, Read, Write};

const BASE: u64 = 117;

/// The digits are all of ASCII but what HTML, or a tool that handles lines of text, might change.
fn digits() -> Vec<u8> {
    (1..127).filter(|byte| !b"\t\n\x0b\x0c\r\x1a\x1b&<".contains(byte)).collect()
}

fn main() -> io::Result<()> {
    let (mut bytes, digits) = (Vec::new(), digits());
    io::stdin().read_to_end(&mut bytes)?;
    let mut text = format!("{} ", bytes.len()).into_bytes();
    text.extend(&digits);
    for group in bytes.chunks(6) {
        let value = group.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        text.extend((0..7).rev().map(|place| digits[(value / BASE.pow(place) % BASE) as usize]));
    }
    io::stdout().write_all(&text)
}
