// The page in WebKitGTK, Safari's engine, worked by real clicks and keys: only those count as a user's gesture there.
// Usage: xvfb-run --auto-servernum --server-args="-screen 0 900x1000x24" node tests/browser/webkit.mjs

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { builtPage, native, scratch } from "./support.mjs";

/** The host adds this to the page, as itch.io adds a script of its own. It answers the test's questions. */
async function hostScript() {
  window.addEventListener("mousemove", (event) => (window.corner = [event.screenX - event.clientX, event.screenY - event.clientY]));
  for (;;) {
    const question = await (await fetch("/question")).text();
    const answer = await Promise.resolve().then(() => (0, eval)(question)).catch(() => null);
    await fetch("/answer", { method: "POST", body: JSON.stringify(answer ?? null) });
  }
}

const talk = new EventEmitter();
let listener, browser;

const server = createServer(async (request, response) => {
  if (request.url === "/question") return talk.emit("listening", (listener = response));
  if (request.url === "/answer") return talk.emit("answer", JSON.parse(await text(request)), response.end());
  listener = null;
  response.setHeader("content-type", "text/html");
  response.end(readFileSync(builtPage, "utf8").replace(/<\/body>\s*<\/html>/, `<script>(${hostScript})()</script>$&`));
});

async function evaluate(code) {
  const signal = AbortSignal.timeout(60_000);
  if (!listener) await once(talk, "listening", { signal });
  listener.end(code);
  listener = null;
  return (await once(talk, "answer", { signal }))[0];
}

async function eventually(what, check) {
  for (let tries = 0; tries < 100; tries++) {
    const found = await check();
    if (found) return found;
    await sleep(200);
  }
  throw new Error(`never: ${what}`);
}

const xdotool = (...args) => spawnSync("xdotool", args.map(String), { encoding: "utf8" }).stdout.trim();
const state = () => evaluate("threat.state()");
const until = (isWanted) => eventually(isWanted, async () => [await state()].find((now) => now && isWanted(now)));
const windowNamed = (name) => eventually(`a window called ${name}`, () => xdotool("search", "--onlyvisible", "--name", name).split("\n")[0]);
const focus = async (name) => xdotool("windowfocus", "--sync", await windowNamed(name));

async function clickAt([x, y]) {
  await evaluate("window.corner = null");
  const [left, top] = await eventually("the pointer is seen", () => (xdotool("mousemove", 20, 700, "mousemove", 30, 710), evaluate("corner")));
  xdotool("mousemove", Math.round(left + x), Math.round(top + y), "sleep", 0.3, "click", 1, "sleep", 0.5);
}

async function click(label) {
  const isIt = (button) => button.label === label;
  const { min, max } = (await until((now) => now.buttons.some(isIt))).buttons.find(isIt);
  await clickAt((await evaluate("[innerWidth, innerHeight]")).map((side, axis) => (side * (min[axis] + max[axis])) / 2));
}

async function chooseInDialog(path) {
  await focus("^Select File");
  xdotool("sleep", 1, "key", "ctrl+l", "type", path);
  xdotool("sleep", 1, "key", "Return");
  await eventually("the dialog closes", () => !xdotool("search", "--onlyvisible", "--name", "^Select File"));
  await focus("^Threat$");
}

/** The browser puts it in its home folder, and shows a bar that moves the page down. */
async function download(label, ending) {
  await click(label);
  const name = await eventually(`a ${ending} file arrives`, () => readdirSync(scratch).find((name) => name.endsWith(ending)));
  await sleep(1000);
  return join(scratch, name);
}

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const program = execFileSync("sh", ["-c", "ls /usr/lib/*/webkit2gtk-*/MiniBrowser"], { encoding: "utf8" }).split("\n")[0];
  const env = { ...process.env, HOME: scratch, LC_ALL: "C.UTF-8", NO_AT_BRIDGE: "1" };
  browser = spawn(program, [`http://127.0.0.1:${server.address().port}/`], { env, stdio: "ignore" });
  await until((now) => now.screen === "title");
  xdotool("windowsize", "--sync", await windowNamed("^Threat$"), 900, 1000);
  await focus("^Threat$");
});

after(() => {
  browser.kill();
  server.closeAllConnections();
  server.close();
});

test("it plays, and its save outlasts a reload", async () => {
  await clickAt([300, 200]);
  xdotool("keydown", "d");
  await until((now) => now.room === "Promenade");
  xdotool("keyup", "d", "key", "Escape");
  await until((now) => now.screen === "pause");
  const hash = await evaluate("threat.hash()");
  await evaluate("setTimeout(() => location.reload(), 300), (window.threat = null)");
  await sleep(2000);
  await until(() => true);
  assert.equal(await evaluate("threat.hash()"), hash);
});

test("it exports a save that opens natively, and imports one", async () => {
  await click("Saves and recordings");
  const [hash, exported] = [await evaluate("threat.hash()"), await download("Export save", ".json")];
  assert.equal(JSON.parse(native("sim", "--load", exported, "--seconds", "0", "--json")).hash, hash);
  const { kills } = JSON.parse(native("sim", "--seconds", "20", "--save", join(scratch, "other.json"), "--json"));
  await click("Import a file");
  await chooseInDialog(join(scratch, "other.json"));
  assert.equal((await until((now) => now.tick === 1200)).kills, kills);
});

test("it copies a trial's options, exports every file, and saves a build without the host's script", async () => {
  xdotool("key", "t");
  await click("Copy options");
  const clipboard = () => spawnSync("xclip", ["-o", "-selection", "clipboard"], { encoding: "utf8", timeout: 5000 }).stdout;
  const button = await evaluate("document.querySelector('dialog button')?.getBoundingClientRect()");
  if (button) await clickAt([button.x + 20, button.y + 10]);
  await eventually("the options are copied", () => clipboard().startsWith("threat play --seed "));
  const names = execFileSync("unzip", ["-Z1", await download("Export files", ".zip")], { encoding: "utf8" });
  assert.deepEqual(names.trim().split("\n").sort(), ["baggage/map.tmx", "baggage/tuning.toml", "map.tmx", "tuning.toml"]);
  await click("Save as a new build");
  const build = readFileSync(await download("Download", ".html"), "utf8");
  assert.ok(build.includes("unpackWasm") && !build.includes("hostScript"));
});
