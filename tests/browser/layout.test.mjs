// On every screen, at every size, each control can be reached and none lies over another.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, useBrowser } from "./support.mjs";

const browser = useBrowser();
/** Width, height and device pixel ratio. */
const WINDOWS = [[1280, 720, 1], [2560, 1080, 1], [390, 844, 3], [320, 568, 2], [750, 342, 2]];

for (const [width, height, deviceScaleFactor] of WINDOWS) {
  test(`${width} × ${height} at ratio ${deviceScaleFactor}`, async () => {
    const game = await Game.open(browser(), "?seed=3&threat=6:00&at=72,42&camera=20&set=astronaut.hp=1", { size: [width, height], deviceScaleFactor });
    const check = async (screen, { scrolls = height < 700 && !/playing|timeline/.test(screen) } = {}) => {
      const { buttons, smallest_text } = await game.until((state) => state.screen === screen && state.buttons.length > 0);
      assert.ok(smallest_text * height >= 11.99, `${screen}: some text is too small to read`);
      for (const [index, one] of buttons.entries()) {
        const isInside = one.min[0] >= 0 && one.max[0] <= 1 && (scrolls || (one.min[1] >= 0 && one.max[1] <= 1));
        assert.ok(isInside, `${screen}: ${one.label} is cut off`);
        assert.ok(Math.min((one.max[0] - one.min[0]) * width, (one.max[1] - one.min[1]) * height) >= 39.99, `${screen}: ${one.label} is too small to press`);
        const overlaps = (other) => [0, 1].every((axis) => one.min[axis] < other.max[axis] - 1e-4 && other.min[axis] < one.max[axis] - 1e-4);
        assert.equal(buttons.slice(0, index).find(overlaps)?.label, undefined, `${screen}: it lies over ${one.label}`);
      }
    };
    const tap = (key) => game.page.keyboard.press(key);
    await game.step(0);
    assert.equal(await game.page.evaluate(() => document.querySelector("canvas").width), width * deviceScaleFactor);
    await check("playing");
    for (const [key, screen] of [["Tab", "pack"], ["m", "map"], ["t", "tuning"], ["n", "note"], ["Escape", "pause"]]) {
      await tap(key);
      await check(screen, screen === "tuning" ? { scrolls: true } : {});
      if (screen !== "pause") await tap("Escape").then(() => game.until((state) => state.screen === "playing"));
    }
    await game.click("Settings");
    await check("settings");
    await game.press("Escape");
    await game.click("Saves and recordings");
    await check("files");
    await game.click("All recordings");
    await check("library");
    await game.press("Escape", "Escape", "Escape");
    await game.step(6000);
    await check("summary");
    await game.click("Watch replay");
    await check("timeline");
    await game.finish();
  });
}
