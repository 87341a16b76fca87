// The page around the game: it starts the wasm, and does for `src/platform/web.rs` what only a page can.

const MAX_FILE_BYTES = 64 << 20;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {string} id */
const elementText = (id) => document.getElementById(id)?.textContent ?? "";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {HTMLElement} parent
 */
function addElement(tag, properties, parent = document.body) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return parent.appendChild(element);
}

/**
 * @param {string} name
 * @param {Bytes | string} contents
 */
function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  const link = addElement("a", { href, download: name });
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {{ element: HTMLTextAreaElement, key: string | null, wantedKeys: boolean } | null} */
let textBox = null;

/** @param {{ prompt: string, longest: number, start: string, hasLines: boolean }} layout */
function openTextBox({ prompt, longest, start, hasLines }) {
  const element = addElement("textarea", { placeholder: prompt, ariaLabel: prompt, maxLength: longest, value: start });
  const opened = { element, key: /** @type {string | null} */ (null), wantedKeys: false };
  /** @type {Record<string, string>} */
  const ways = { Enter: "Enter", Escape: "Escape", Tab: "Down", ...(hasLines ? {} : { ArrowDown: "Down", ArrowUp: "Up" }) };
  let lastPressed = "";
  element.addEventListener("keydown", (event) => {
    // A key that has been held since before the box had the focus was not meant for it.
    if (event.repeat && event.code !== lastPressed) return event.preventDefault();
    lastPressed = event.code;
    const startsALine = event.key === "Enter" && hasLines && element.value !== "";
    if (!Object.hasOwn(ways, event.key) || event.isComposing || startsALine) return;
    event.preventDefault();
    [opened.key, lastPressed] = [ways[event.key], ""];
    canvas.focus();
  });
  // A key that went down on the canvas must not stay down, and the loader must not cancel a paste.
  element.addEventListener("keyup", (event) => canvas.onkeyup?.(event));
  element.addEventListener("paste", (event) => event.stopPropagation());
  return opened;
}

/** @param {string} json */
function showTextBox(json) {
  const layout = JSON.parse(json);
  textBox ??= openTextBox(layout);
  const { element, key } = textBox;
  const [left, top, width, height] = [...layout.at, ...layout.size].map((share) => `${share * 100}%`);
  Object.assign(element.style, { left, top, width, height, fontSize: `${layout.fontSize * innerHeight}px` });
  if (layout.wantsKeys && !textBox.wantedKeys) {
    element.focus();
    element.setSelectionRange(layout.isSelected ? 0 : element.value.length, element.value.length);
  }
  Object.assign(textBox, { key: null, wantedKeys: layout.wantsKeys });
  return [element.value, key];
}

function hideTextBox() {
  textBox?.element.remove();
  textBox = null;
  canvas.focus();
}

/**
 * From the elements that `page.html` has, and none that a host has added.
 * @param {string} savedBuild
 */
function pageWith(savedBuild) {
  const copies = (/** @type {HTMLElement} */ parent) =>
    [...parent.querySelectorAll("[data-threat], #saved-build")].map((element) => {
      const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
      if (copy.id === "saved-build") copy.textContent = savedBuild;
      copy.removeAttribute("style");
      return `${copy.outerHTML}\n`;
    });
  return `<!doctype html>\n<html lang="en">\n<head>\n${copies(document.head).join("")}</head>\n<body>\n${copies(document.body).join("")}</body>\n</html>\n`;
}

/**
 * Safari lets a page copy only during a click, and the game hears of a click a frame later.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    ask("not_copied");
    const dialog = addElement("dialog", { onclose: () => (dialog.remove(), canvas.focus()) });
    const box = addElement("textarea", { value: text, readOnly: true, ariaLabel: "The text to copy" }, dialog);
    const copyAndClose = () => (box.select(), document.execCommand("copy") && dialog.close());
    addElement("button", { textContent: "Copy", onclick: copyAndClose }, dialog);
    addElement("button", { textContent: "Close", onclick: () => dialog.close() }, dialog);
    // The loader would put the game's own clipboard in its place.
    dialog.addEventListener("copy", (event) => event.stopPropagation());
    dialog.showModal();
    box.select();
  }
}

/** @param {Iterable<File>} files */
async function giveFiles(files) {
  // One byte past the limit is enough for the game to refuse a file.
  const read = async (/** @type {File} */ file) => ({ name: file.name, bytes: await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer() });
  for (const result of await Promise.allSettled([...files].map(read))) {
    if (result.status === "fulfilled") ask("file", result.value.name, new Uint8Array(result.value.bytes));
    else ask("unreadable_file", String(result.reason));
  }
  ask("files_done");
  canvas.focus();
}

function chooseFiles() {
  if (navigator.userActivation?.isActive === false) throw "The browser opens files only after a click or a key. You can also drop one here.";
  document.querySelector("input")?.remove();
  const input = addElement("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => giveFiles(input.files ?? []));
  // From a frame of the game, Safari opens nothing for `click`. In a host's frame, browsers refuse `showPicker`.
  try {
    input.showPicker();
  } catch {
    input.click();
  }
}

/** @type {ImageBitmap} */
let atlas;

let hasFailed = false;

/**
 * Replaces the game with what happened, and offers what can be rescued.
 * @param {string} what
 * @param {string} detail
 */
function fail(what, detail = "") {
  if (hasFailed) return;
  hasFailed = true;
  globalThis.wasm_exports = new Proxy({}, { get: () => () => {} });
  const panel = addElement("div", { className: "failure", role: "alert" });
  addElement("h1", { textContent: "Threat has stopped" }, panel);
  addElement("p", { textContent: what }, panel);
  addElement("small", { textContent: detail }, panel);
  const offers = [
    { text: "Download the last save", name: "threat-save.json", binary: latest.save },
    { text: "Download the recording", name: "threat-rescued.threatrec", binary: latest.recording },
  ];
  for (const { text, name, binary } of offers) {
    if (binary) addElement("button", { textContent: text, onclick: () => download(name, fromBinary(binary)) }, panel);
  }
  addElement("button", { textContent: "Reload", onclick: () => location.reload() }, panel);
}

const CRASHED = "The game has crashed. Your last save is unharmed. Please send the recording with this message.";

/** @type {{ name: string, text: string, bytes: Bytes, reply: Bytes }} */
const request = { name: "", text: "", bytes: new Uint8Array(), reply: new Uint8Array() };

/**
 * Asks the game something between frames. `answer` in `src/app/page.rs` replies.
 * @param {string} name
 */
function ask(name, text = "", bytes = new Uint8Array()) {
  Object.assign(request, { name, text, bytes, reply: new Uint8Array() });
  wasm_exports.threat_answer();
  return request.reply;
}

/** @param {string} name */
const askText = (name) => decoder.decode(ask(name));

/**
 * What the game may ask of the page. An answer is bytes, text, or anything else as JSON.
 * @type {Record<string, (text: string, bytes: Bytes) => unknown>}
 */
const services = {
  ...storedFiles,
  seed: () => Math.floor(Math.random() * 1e9),
  // Swedish writes dates as ISO 8601 does.
  localTime: () => new Date().toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" }),
  download,
  chooseFiles,
  fillWithAtlas: (texture) => fillTexture(Number(texture), atlas),
  copy: (text) => queueMicrotask(() => copy(text)),
  setCoarseness,
  fullscreen: (isOn) => void setFullscreen(isOn === "true"),
  query: () => [...new URLSearchParams(location.search)],
  link: (pairs) => `${location.href.split(/[?#]/)[0]}?${new URLSearchParams(JSON.parse(pairs))}`,
  matches: (query) => matchMedia(query).matches,
  elementText,
  pageWith,
  showTextBox,
  hideTextBox,
  fail: (cause) => fail(CRASHED, cause),
  request: () => [request.name, request.text],
  requestBytes: () => request.bytes,
  reply: (_, bytes) => void (request.reply = bytes.slice()),
};

const reportFullscreen = () => ask("fullscreen", String(Boolean(document.fullscreenElement)));

/** @param {boolean} isOn */
async function setFullscreen(isOn) {
  try {
    if (isOn !== Boolean(document.fullscreenElement)) await (isOn ? document.body.requestFullscreen() : document.exitFullscreen());
  } catch {
    // The page's host may forbid it, and the switch then goes back.
    setTimeout(reportFullscreen);
  }
}

let pixelRatio = devicePixelRatio;

/** A move to another monitor can change the ratio with no resize. The loader learns of it when the frame is over. */
function followPixelRatio() {
  if (pixelRatio !== devicePixelRatio) queueMicrotask(() => dispatchEvent(new UIEvent("resize")));
  const drawnAt = pixelRatio;
  pixelRatio = devicePixelRatio;
  return drawnAt;
}

/** An exception in the middle of a frame would kill the game, so nothing that it imports may throw. */
function addImports() {
  const { env } = importObject;
  const memory = (/** @type {number} */ at, /** @type {number} */ length) => new Uint8Array(/** @type {ArrayBuffer} */ (wasm_memory.buffer), at, length);
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  env.threat_call = (name, nameLength, text, textLength, bytes, bytesLength) => {
    try {
      const result = services[decoder.decode(memory(name, nameLength))](decoder.decode(memory(text, textLength)), memory(bytes, bytesLength));
      answer = result instanceof Uint8Array ? result : encoder.encode(typeof result === "string" ? result : JSON.stringify(result));
      return answer.length;
    } catch (error) {
      answer = encoder.encode(error instanceof DOMException ? error.name : String(error));
      return -1 - answer.length;
    }
  };
  env.threat_take = (at) => memory(at, answer.length).set(answer);
  env.threat_now = () => performance.now() / 1000;
  env.threat_frame_start = () => Number(document.timeline.currentTime) / 1000;
  env.threat_pixel_ratio = followPixelRatio;
  // macroquad asks for this in every frame, and the game never grabs the cursor.
  env.sapp_set_cursor_grab = () => {};
  // Starting sound is slow, and refused before the first input, so it waits until there is a sound to load.
  const { audio_init: startAudio, audio_add_buffer: addSound } = env;
  env.audio_init = () => {};
  env.audio_add_buffer = (...sound) => (startAudio(), addSound(...sound));
  for (const name of Object.keys(env).filter((name) => name === "getGamepads" || name.startsWith("audio_"))) {
    const risky = env[name];
    env[name] = (...args) => {
      try {
        return risky(...args);
      } catch {
        return 0;
      }
    };
  }
}

/**
 * Keys that the loader reports as unknown, by codes that miniquad does know. `src/app/controls.rs` labels them.
 * @type {Record<string, number>}
 */
const UNKNOWN_TO_LOADER = { Quote: 313, Slash: 47 };

/**
 * @param {string} code
 * @param {string} typed
 */
const labelKey = (code, typed) => ask("key_label", `${code.replace(/^Key/, "").replace(/^Digit/, "Key").replace(/^Bracket(.*)/, "$1Bracket")} ${typed}`);

/** Only some browsers can say what each key types before it is pressed. */
async function labelKeys() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);
  layout?.forEach((typed, code) => labelKey(code, typed));
}

function listen() {
  const lookAway = () => askText("look_away") === "true";
  addEventListener("blur", lookAway);
  addEventListener("focus", () => ask("look_back"));
  addEventListener("gamepadconnected", (event) => event.gamepad?.mapping === "" && ask("unmapped_gamepad"));
  addEventListener("pagehide", lookAway);
  document.addEventListener("visibilitychange", () => document.hidden && lookAway());
  addEventListener("beforeunload", (event) => lookAway() && event.preventDefault());
  document.addEventListener("fullscreenchange", reportFullscreen);
  window.ondrop = (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (!items.some((item) => item.webkitGetAsEntry()?.isDirectory)) return void giveFiles(event.dataTransfer?.files ?? []);
    filesInFolders(items).then(giveFiles, (error) => ask("unreadable_file", `${error}. Drop a zip of the folder.`));
  };
  // A spreadsheet's cells come with tabs, and a document's table with bars. Other text is not meant for the game.
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (/[\t|,;].*[\r\n]/.test(text)) giveFiles([new File([text], "pasted cells.txt")]);
  });
  // Function keys and shortcuts stay the browser's. No other key may scroll the page that hosts the game.
  /** @param {KeyboardEvent} event */
  const sortKey = (event) => {
    if (event.target !== canvas) return;
    if (/^F\d/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) event.stopPropagation();
    else event.preventDefault();
    if (event.defaultPrevented && !event.shiftKey && !event.repeat) labelKey(event.code, event.key);
    if (Object.hasOwn(UNKNOWN_TO_LOADER, event.code) && event.defaultPrevented) wasm_exports.key_down(UNKNOWN_TO_LOADER[event.code], 0, event.repeat);
  };
  addEventListener("keyup", (event) => {
    if (event.key === "Meta") ask("release_keys");
    if (Object.hasOwn(UNKNOWN_TO_LOADER, event.code)) wasm_exports.key_up(UNKNOWN_TO_LOADER[event.code], 0);
  });
  addEventListener("keydown", sortKey, { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("webglcontextlost", () => {
    const isUnsaved = lookAway();
    if (isUnsaved) latest.save = toBinary(ask("own_save"));
    latest.recording = toBinary(ask("recording"));
    fail(`The browser took away the game's graphics (the WebGL context was lost). ${isUnsaved ? "Download your save, then reload." : "Reload to go on."}`);
  });
}

async function start() {
  const decoding = createImageBitmap(new Blob([unpack("atlas")]), { premultiplyAlpha: "premultiply", colorSpaceConversion: "none" });
  // Other threads decode and compile while this one waits for the graphics process.
  const compiling = WebAssembly.compile(await unpackWasm());
  if (!openGraphics()) {
    return fail("This browser has no WebGL, or it is turned off. Turn on hardware acceleration, or try another browser.");
  }
  register_plugins(plugins);
  addImports();
  const { exports } = await WebAssembly.instantiate(await compiling, importObject);
  Object.assign(globalThis, { wasm_memory: exports.memory, wasm_exports: exports });
  atlas = await decoding;
  // The loader would stop with an alert where WebGL has no depth textures, which the game does not use.
  window.alert = console.warn;
  wasm_exports.main();
  listen();
  await new Promise(requestAnimationFrame);
  // The game hears nothing until its first frame.
  await labelKeys();
  if (window.top !== window && navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 0) ask("storage_may_go");
  window.threat = {
    step: (ticks) => void ask("step", String(ticks)),
    run: () => void ask("run"),
    sketch: () => void ask("sketch"),
    hash: () => askText("hash"),
    state: () => JSON.parse(askText("state")),
    save: () => askText("save"),
    crash: () => void ask("crash"),
  };
}

addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && fail(CRASHED, event.message));
start().catch((error) => fail("The game could not start in this browser.", String(error)));
