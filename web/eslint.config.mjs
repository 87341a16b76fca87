import js from "@eslint/js";
import globals from "globals";

/** What miniquad's loader and `unpack.js` leave for a page's script. */
const loader = ["canvas", "gl", "GL", "unpack", "importObject", "plugins", "register_plugins", "wasm_memory", "wasm_exports", "compileWasm"];
const page = { ...globals.browser, ...Object.fromEntries(loader.map((name) => [name, "readonly"])) };

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // Tests also hold functions that run in the page.
  { files: ["**/page.js", "tests/browser/*.mjs"], languageOptions: { globals: page } },
  { files: ["web/unpack.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
