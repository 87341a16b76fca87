// Reads what `web/as_text.rs` put in the page: its length, a space, the digits, then the groups.

const BASE = 117;

/** @param {string} id */
function unpack(id) {
  const text = document.getElementById(id)?.textContent ?? "";
  const digitsAt = text.indexOf(" ") + 1;
  const length = Number(text.slice(0, digitsAt));
  const values = new Uint8Array(128);
  for (let digit = 0; digit < BASE; digit++) values[text.charCodeAt(digitsAt + digit)] = digit;
  const characters = new TextEncoder().encode(text);
  const bytes = new DataView(new ArrayBuffer(length + 6));
  for (let at = 0, from = digitsAt + BASE; at < length; at += 6) {
    let value = 0;
    for (const end = from + 7; from < end; from++) value = value * BASE + values[characters[from]];
    bytes.setUint32(at, value >>> 0, true);
    bytes.setUint16(at + 4, value / 2 ** 32, true);
  }
  return new Uint8Array(bytes.buffer, 0, length);
}

/* exported unpackWasm */
function unpackWasm() {
  return new Response(new Response(unpack("wasm")).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
