// Starts the bare program as `web/page.js` starts the game, with macroquad's own settings and no sound.

const base64 = document.getElementById("wasm").textContent;
const packed = Uint8Array.fromBase64(base64);
const unpacked = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
const compiling = WebAssembly.compileStreaming(new Response(unpacked, { headers: { "content-type": "application/wasm" } }));
register_plugins(plugins);
importObject.env.circle_count = () => Number(new URLSearchParams(location.search).get("circles") ?? 120);
importObject.env.audio_init = () => {};
const { exports } = await WebAssembly.instantiate(await compiling, importObject);
Object.assign(globalThis, { wasm_memory: exports.memory, wasm_exports: exports });
wasm_exports.main();
await new Promise(requestAnimationFrame);
window.threat = {};
