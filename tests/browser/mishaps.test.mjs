// The odd order of keys, a change of monitor, and macroquad's own drawing.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { Game, root, useBrowser } from "./support.mjs";

const png = createRequire(join(root, "web/package.json"))("upng-js");
const browser = useBrowser();

test("macroquad's own circle and text show", async () => {
  const game = await Game.open(browser(), "?seed=1");
  const counts = async () => {
    const pixels = new Uint32Array(png.toRGBA8(png.decode(await game.page.screenshot()))[0]);
    return [0xffff00ff, 0xff00ff00].map((color) => pixels.filter((pixel) => pixel === color).length > 200);
  };
  assert.deepEqual(await counts(), [false, false]);
  await game.page.evaluate(() => window.threat.sketch());
  await game.frames(3);
  assert.deepEqual(await counts(), [true, true]);
  await game.finish();
});

test("Up, Down and Enter keep a note's words, and Esc asks before it discards them", async () => {
  const game = await Game.open(browser(), "?seed=1");
  await game.press("n");
  await game.page.keyboard.type("too quick");
  await game.press("ArrowUp", "ArrowDown", "!", "Enter", "Space", "n");
  assert.match((await game.press("Escape")).message, /Discard this note/);
  await game.click("Keep writing");
  assert.equal(await game.page.inputValue("textarea"), "too quick!\n n");
  await game.finish();
});

test("a key whose release was hidden by Cmd does not walk on", async () => {
  const game = await Game.open(browser(), "?seed=1&at=40,14");
  await game.page.keyboard.down("d");
  await game.step(10);
  await game.press("Meta");
  const { at } = await game.step(30);
  assert.deepEqual((await game.step(30)).at, at);
  await game.finish();
});

test("Pause can be E, the map Enter and the pack an apostrophe, and all still work", async () => {
  const game = await Game.open(browser(), "?seed=1");
  await game.press("Escape");
  await game.click("Settings");
  await game.click("Keys");
  for (const [control, key] of [["Pause", "e"], ["Map", "Enter"], ["Pack", "Quote"]]) {
    await game.click(control);
    await game.press(key);
  }
  assert.equal((await game.press("Escape", "Escape")).settings.keys.interact, "F");
  for (const [key, screen] of [["Enter", "playing"], ["Quote", "pack"], ["Quote", "playing"], ["e", "pause"]]) {
    assert.equal((await game.press(key)).screen, screen);
  }
  await game.click("Map");
  assert.equal((await game.click("Close")).screen, "pause");
  await game.finish();
});

test("clicks land after the pixel ratio changes with no resize", async () => {
  const game = await Game.open(browser(), "?seed=1");
  await game.page.evaluate(() => Object.defineProperty(window, "devicePixelRatio", { value: 1.5 }));
  await game.press("Escape");
  assert.equal((await game.click("Settings")).screen, "settings");
  await game.finish();
});
