// Recording, tuning, saved builds and reports, with no toolchain.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { Game, native, root, scratch, useBrowser, write } from "./support.mjs";

const browser = useBrowser();
const AWKWARD = "=1+1</script><img src=x onerror=alert(1)> 日本語 Привет";
const tuning = readFileSync(join(root, "maps/entrance/tuning.toml"), "utf8");

async function takeNote(game, text) {
  await game.press("n");
  await game.page.keyboard.insertText(text);
  await game.press("Tab", "Enter");
}

async function raiseCap(game) {
  await game.press("t");
  await game.click("Find");
  await game.click("director");
  await game.click("cap", 0.97);
  await game.click("Tools");
  assert.deepEqual([(await game.state()).cap, (await game.state()).trial], [125, true]);
}

test("ten minutes with a note, a resize, a reload and a tuning change verify natively, in under 300 KB", async () => {
  // The player's own departure, from a save that keeps them alive.
  const start = join(scratch, "start.json");
  native("sim", "--invulnerable", "--seconds", "0", "--at", "30,14", "--save", start);
  const game = await Game.open(browser());
  await game.drop({ "start.json": readFileSync(start) });
  const wander = async (minutes) => {
    for (let leg = 0; leg < 8 * minutes; leg++) await game.hold(["d", "s", "c", "a", "w", "z", "d", "e"][leg % 8], 444);
  };
  await game.step(0);
  await game.press("Escape");
  await wander(2);
  await takeNote(game, AWKWARD);
  await game.page.setViewportSize({ width: 900, height: 700 });
  await wander(2);
  await game.reload();
  await game.step(0);
  await game.press("Escape");
  await wander(2);
  const saved = (await game.state()).tick;
  await raiseCap(game);
  await game.press("Escape");
  await wander(4);
  await game.press("Escape");
  await game.click("Saves and recordings");
  const path = await game.download(() => game.click("Download recording"));
  assert.match(native("replay", path, "--verify"), /all 36000 ticks match/);
  assert.ok(statSync(path).size < 300_000, `${statSync(path).size} bytes`);

  // A part's commands follow its magic, version and two lengths, five bytes each.
  const bytes = gunzipSync(readFileSync(path));
  bytes[25 + 5 * 100 + 1] ^= 0x40;
  assert.throws(() => native("replay", write("altered.threatrec", gzipSync(bytes)), "--verify"), /at second 2 /);

  await game.drop({ "mine.threatrec": readFileSync(path) });
  await game.click("Pause");
  assert.equal((await game.click("Next note")).tick, 7200);
  assert.equal((await game.click("Timeline", 0.9)).cap, 125);
  await game.click("Take over");
  const taken = await game.click("With the recorded tuning");
  assert.ok(taken.screen === "playing" && taken.trial && taken.tick > 30_000);
  await game.reload();
  assert.deepEqual([(await game.state()).tick, (await game.state()).cap], [saved, 120], "tuning left the save alone");
  await game.finish();
});

test("a tuned value is in force in a new build, which has its own label and save", async () => {
  const game = await Game.open(browser(), "", { size: [1024, 640] });
  await game.step(0);
  await game.press("Space");
  await game.hold("d", 100);
  await raiseCap(game);
  await game.press("ArrowUp", "ArrowUp", "ArrowLeft");
  assert.match((await game.click("Copy options")).notices.at(-1), /threat play --seed \d+ --set director\.cap=125$/);
  await game.click("Save as a new build");
  const label = AWKWARD.slice(0, 40);
  await game.page.keyboard.insertText(label);
  const file = await game.download(() => game.press("Enter"));

  const built = await Game.open(browser(), "", { file, context: game.page.context() });
  const state = await built.state();
  assert.deepEqual([state.cap, state.screen, state.tick], [125, "title", 0]);
  assert.ok(state.build.startsWith(`${label}  •  zone `), state.build);
  native("export", join(scratch, "from-build"), "--from", file);
  assert.equal(readFileSync(join(scratch, "from-build/tuning.toml"), "utf8"), tuning.replace("cap = 120", "cap = 125"));
  await built.finish();
});

test("a dropped tuning file takes effect, and a bad one shows its error while the game goes on", async () => {
  const game = await Game.open(browser(), "?seed=1&at=30,14");
  assert.equal((await game.drop({ "tuning.toml": tuning.replace("cap = 120", "cap = 7") })).cap, 7);
  const state = await game.drop({ "tuning.toml": tuning.replace("cap = 120", "cap = -7") });
  assert.match(state.notices.at(-1), /tuning\.toml, line \d+, director\.cap: -7 is negative/);
  assert.deepEqual([state.cap, state.running], [7, true]);
  await game.finish();
});

test("several recordings dropped on the page give the native report, in which notes and names stay text", async () => {
  const game = await Game.open(browser(), "?seed=1&at=30,14&unarmed");
  for (const name of [AWKWARD, "Sam"]) {
    await game.step(60);
    if (name === "Sam") await game.hold("d", 200);
    await takeNote(game, AWKWARD);
    await game.step(6000);
    await game.until((state) => state.screen === "summary");
    await game.click("4");
    await game.click("Your name (optional)");
    await game.page.keyboard.press("Control+a");
    await game.page.keyboard.insertText(name);
    await game.frames(2);
    if (name !== "Sam") await game.click("Depart again");
  }
  const bundle = await game.download(() => game.click("Download all"));
  const report = await game.download(() => game.drop({ "all.threatrec": readFileSync(bundle) }));
  native("report", bundle, "-o", join(scratch, "native.html"));
  const withoutBuild = (path) => readFileSync(path, "utf8").replace(/Made by Threat [^<]*/, "");
  assert.equal(withoutBuild(report), withoutBuild(join(scratch, "native.html")));

  await game.page.goto(pathToFileURL(report).href);
  assert.equal(await game.page.locator("img, script").count(), 0);
  assert.equal(await game.page.getByRole("cell", { name: AWKWARD, exact: true }).count(), 2);
  assert.match(await game.page.textContent("body"), /2 recorded departures, from 1 tester/);
  await game.finish();
});
