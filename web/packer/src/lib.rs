//! The small wasm program with which `web/unpack.js` unpacks the game's. It is run once, and then dropped whole.

use lzma_rust2::LzmaReader;
use std::io::Read;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Fills these bytes with the packed program.
    fn read_packed(start: *mut u8);
    fn take_unpacked(start: *const u8, length: usize);
}

#[unsafe(no_mangle)]
extern "C" fn unpack(length: usize) {
    let (mut packed, mut unpacked) = (vec![0; length], Vec::with_capacity(5 * length));
    // SAFETY: the page writes `length` bytes.
    unsafe { read_packed(packed.as_mut_ptr()) };
    let reader = LzmaReader::new_mem_limit(&packed[..], u32::MAX, None);
    if reader.and_then(|mut reader| reader.read_to_end(&mut unpacked)).is_ok() {
        // SAFETY: the page only reads them.
        unsafe { take_unpacked(unpacked.as_ptr(), unpacked.len()) };
    }
}
