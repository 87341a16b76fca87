// Starts the bare program as `web/page.js` starts the game, with macroquad's own settings and no sound.

const compiling = WebAssembly.compile(await unpackWasm());
register_plugins(plugins);
importObject.env.circle_count = () => Number(new URLSearchParams(location.search).get("circles") ?? 120);
importObject.env.audio_init = () => {};
const { exports } = await WebAssembly.instantiate(await compiling, importObject);
Object.assign(globalThis, { wasm_memory: exports.memory, wasm_exports: exports });
wasm_exports.main();
await new Promise(requestAnimationFrame);
window.threat = {};
