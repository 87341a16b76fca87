// A browser's storage and a saved build, as each release left them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, builtPage, native, root, scratch, useBrowser, write } from "./support.mjs";

const browser = useBrowser();
const fixture = (name) => readFileSync(join(root, "tests/fixtures/release-1", name), "utf8");
const before = `if (localStorage.length === 0) Object.assign(localStorage, ${fixture("browser-storage.json")})`;

test("the first release's save, settings and recordings are all there, and play goes on", async () => {
  const game = await Game.open(browser(), "", { before });
  const opened = await game.step(0);
  assert.deepEqual([opened.screen, opened.kills, opened.living], ["pause", 609, 101]);
  for (const [name, value] of Object.entries(JSON.parse(fixture("settings.json")))) assert.deepEqual(opened.settings[name], typeof value === "number" ? Math.fround(value) : value, name);
  await game.click("Saves and recordings");
  native("report", await game.download(() => game.click("Download all")), "-o", join(scratch, "all.csv"));
  assert.match(readFileSync(join(scratch, "all.csv"), "utf8"), /Boxed in by the slow ones[^]*After the cap went up/);
  await game.click("Back");
  await game.click("Resume");
  assert.ok((await game.step(300)).kills > opened.kills);
  assert.equal((await game.press("q")).screen, "map");
  await game.finish();
});

test("its saved build's zone plays in today's page, and finds that label's save", async () => {
  const element = /<script id="saved-build" type="application\/json">.*?<\/script>/s;
  const file = write("built.html", readFileSync(builtPage, "utf8").replace(element, () => fixture("saved-build.html")));
  const game = await Game.open(browser(), "", { before, file });
  const { cap, tick, build } = await game.step(0);
  assert.deepEqual([cap, tick, build.split("  •  ")[0]], [125, 406, "Cap 125"]);
  await game.finish();
});

test("the second release's save, settings and recordings are all there", async () => {
  const stored = readFileSync(join(root, "tests/fixtures/release-2/browser-storage.json"), "utf8");
  const game = await Game.open(browser(), "", { before: `Object.assign(localStorage, ${stored})` });
  const { tick, kills, settings } = await game.step(0);
  assert.deepEqual([tick, kills, settings.flashes], [1006, 30, false]);
  await game.click("Saves and recordings");
  assert.match(native("replay", "--list", await game.download(() => game.click("Download all"))), /A scripted note/);
  await game.finish();
});
