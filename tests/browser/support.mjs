// Opens the built page in real Chromium, and works it as a player would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const builtPage = join(root, "dist/threat.html");
const { chromium } = createRequire(join(root, "web/package.json"))("playwright-core");

export const scratch = mkdtempSync(join(tmpdir(), "threat-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export function launch() {
  const software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"];
  return chromium.launch({ executablePath: findChromium(), args: software });
}

let usualSize = [1280, 720];

/** One browser for a file's tests. Their windows are small, because software WebGL is slow. */
export function useBrowser() {
  usualSize = [640, 360];
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  return () => browser;
}

/** Writes a scratch file, and returns its path. */
export function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** Runs the native program, with a data folder of its own, and returns what it printed. */
export function native(...args) {
  const program = process.env.THREAT ?? join(root, "target/debug/threat");
  return execFileSync(program, args, { encoding: "utf8", env: { ...process.env, THREAT_DATA_DIR: join(scratch, "data") }, stdio: "pipe" });
}

export class Game {
  /** `size` is the window's, and the other options are Playwright's for a browser context. */
  static async open(browser, query = "", { size = usualSize, file = builtPage, before, context, ...options } = {}) {
    context ??= await browser.newContext({ viewport: { width: size[0], height: size[1] }, ...options });
    const game = new Game(await context.newPage());
    if (before) await game.page.addInitScript(before);
    await game.page.goto(`${pathToFileURL(file)}${query}`);
    await game.ready();
    return game;
  }

  constructor(page, frame = page) {
    Object.assign(this, { page, frame, errors: [] });
    page.setDefaultTimeout(60_000);
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  async ready() {
    await this.frame.waitForFunction(() => window.threat || document.querySelector("div.failure"));
    await this.frames(2);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  close() {
    return this.page.context().close();
  }

  /** Closes it, and fails if the console showed an error. */
  async finish() {
    await this.close();
    assert.deepEqual(this.errors, []);
  }

  frames(count) {
    return this.frame.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  state() {
    return this.frame.evaluate(() => window.threat.state());
  }

  hash() {
    return this.frame.evaluate(() => window.threat.hash());
  }

  async step(ticks) {
    await this.frame.evaluate((ticks) => window.threat.step(ticks), ticks);
    await this.frames(1);
    return this.state();
  }

  /** Lets frames go by until the state is as wanted. */
  async until(isWanted, mostFrames = 2000) {
    for (let frame = 0; ; frame++) {
      const state = await this.state();
      if (isWanted(state)) return state;
      if (frame === mostFrames) throw new Error(`never reached ${isWanted}: ${JSON.stringify(state)}`);
      await this.frames(1);
    }
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(3);
    }
    return this.state();
  }

  /** Holds a key for this many ticks. */
  async hold(key, ticks) {
    await this.page.keyboard.down(key);
    await this.step(ticks);
    await this.page.keyboard.up(key);
    return this.step(6);
  }

  /** A point on a button in CSS pixels: its middle, or this share of the way across. */
  async place(label, across = 0.5) {
    const isIt = (button) => button.label === label;
    const [width, height] = await this.frame.evaluate(() => [innerWidth, innerHeight]);
    const find = async () => (await this.until((state) => state.buttons.some(isIt), 20)).buttons.find(isIt);
    let { min, max } = await find();
    // A panel that is too tall for the window is scrolled until the button shows, or will go no further.
    for (let earlier; earlier !== min[1] && (min[1] * height < 60 || (1 - max[1]) * height < 24); ) {
      const deltaY = min[1] < 0.5 ? -60 : 60;
      await this.frame.evaluate((deltaY) => document.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", { deltaY })), deltaY);
      await this.frames(2);
      earlier = min[1];
      ({ min, max } = await find());
    }
    return { x: (min[0] + (max[0] - min[0]) * across) * width, y: ((min[1] + max[1]) / 2) * height };
  }

  async click(label, across) {
    const { x, y } = await this.place(label, across);
    await this.page.mouse.click(x, y);
    await this.frames(3);
    return this.state();
  }

  async tap(label) {
    const { x, y } = await this.place(label);
    await this.page.touchscreen.tap(x, y);
    await this.frames(3);
    return this.state();
  }

  /** Does something that downloads a file, and returns the file's path. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = join(mkdtempSync(join(scratch, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Drops files, given as `{ name: contents }`, on the page. */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString("base64")]);
    await this.frame.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
    await this.frames(4);
    return this.state();
  }
}
