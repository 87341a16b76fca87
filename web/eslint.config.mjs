import js from "@eslint/js";
import globals from "globals";

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));
/** What miniquad's loader leaves for the page's scripts, and what the others leave for `page.js`. */
const loader = { ...globals.browser, ...readonly("canvas", "gl", "GL", "importObject", "plugins", "register_plugins", "wasm_memory", "wasm_exports") };
const page = { ...loader, ...readonly("unpack", "unpackWasm", "openGraphics", "setCoarseness", "fillTexture", "storedFiles", "filesInFolders", "latest", "toBinary", "fromBinary") };

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // Tests also hold functions that run in the page.
  { files: ["**/page.js", "tests/browser/*.mjs"], languageOptions: { globals: page } },
  { files: ["web/{unpack,graphics,storage,folders}.js"], languageOptions: { sourceType: "script", globals: loader } },
];
