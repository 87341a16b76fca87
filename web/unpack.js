// Reads the bytes that `web/build.sh` put in the page as base64.

/** @param {string} id */
function unpack(id) {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/* exported unpackWasm */
function unpackWasm() {
  return new Response(new Response(unpack("wasm")).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
