// Reads the bytes that `web/build.sh` put in the page as base64.

/** @param {string} id */
function unpack(id) {
  const binary = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/* exported unpackWasm */
async function unpackWasm() {
  const [packed, unpacker] = [unpack("wasm"), unpack("unpacker")];
  // A quick page's program is not packed.
  if (unpacker.length === 0) return packed;
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  let program;
  const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory).buffer;
  const page = {
    read_packed: (/** @type {number} */ start) => new Uint8Array(memory()).set(packed, start),
    take_unpacked: (/** @type {number} */ start, /** @type {number} */ length) => (program = new Uint8Array(memory(), start, length).slice()),
  };
  const { instance } = await WebAssembly.instantiate(unpacker, { page });
  /** @type {Function} */ (instance.exports.unpack)(packed.length);
  if (!program) throw new Error("This page is damaged or cut short. Get it again.");
  return program;
}
