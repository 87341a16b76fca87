// Playing by keyboard, and the same result as the native program.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, native, useBrowser } from "./support.mjs";

const browser = useBrowser();

test("a newcomer presses a key, walks out of the Dock and is fighting within ten seconds of play", async () => {
  const game = await Game.open(browser());
  assert.equal((await game.state()).screen, "title");
  await game.step(0);
  assert.equal((await game.press("Space")).screen, "playing");
  assert.equal((await game.hold("d", 260)).room, "Promenade");
  const state = await game.step(600 - 266);
  assert.ok(state.kills > 0 && state.living > 0, JSON.stringify(state));
  await game.finish();
});

test("3,600 ticks of a fight give the same hash as `threat sim`", async () => {
  const trials = [
    { seed: 7, threat: "7:00", at: "50,13", bot: "kite", camera: 33 },
    { seed: 8, threat: "5:30", at: "37,39", bot: "stationary", set: "director.arrival=signalled" },
    { seed: 2, bot: "tour", threat: "8:00" },
    { seed: 5, bot: "regular", enter: "baggage", threat: "4:00" },
  ];
  for (const options of trials) {
    const game = await Game.open(browser(), `?invulnerable&${new URLSearchParams(options)}`);
    const state = await game.step(3600);
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const summary = JSON.parse(native("sim", "--invulnerable", "--seconds", "60", "--json", ...flags));
    assert.ok(state.kills > 20);
    assert.deepEqual([state.tick, await game.hash()], [3600, summary.hash]);
    await game.finish();
  }
});

test("30, 60 and 144 frames a second give the same result", async () => {
  const expected = JSON.parse(native("sim", "--seed", "3", "--threat", "7:00", "--at", "50,13", "--seconds", "0.5", "--json")).hash;
  for (const rate of [30, 60, 144]) {
    // The display's clock stands still until the test lets it run for half a second.
    const before = `window.frameCount = 0; window.lastFrame = 0;
      Object.defineProperty(document.timeline, "currentTime", { get: () => (frameCount = Math.min(frameCount + 1, lastFrame)) * 1000 / ${rate} });`;
    const game = await Game.open(browser(), "?seed=3&threat=7:00&at=50,13&bot=kite", { size: [320, 180], before });
    await game.page.evaluate((frames) => (window.lastFrame = frames), rate / 2);
    await game.frames(rate / 2 + 2);
    assert.deepEqual([(await game.state()).tick, await game.hash()], [30, expected], `at ${rate}`);
    await game.finish();
  }
});

test("a key shows in the very next tick, and moves relative to the turned screen", async () => {
  const game = await Game.open(browser(), "?seed=1&at=30,14&camera=90");
  await game.step(0);
  await game.page.keyboard.down("ArrowRight");
  const [x, y] = (await game.step(1)).at;
  assert.ok(Math.abs(x - 30) < 1e-4 && y > 14, `${x},${y}`);
  await game.finish();
});

test("losing focus pauses, and no key stays down", async () => {
  const game = await Game.open(browser(), "?seed=1&at=30,14");
  await game.step(0);
  await game.page.keyboard.down("d");
  await game.step(20);
  await game.page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.deepEqual(pick(await game.state(), "screen", "running"), ["pause", false]);
  await game.press("Escape");
  const { at } = await game.step(10);
  assert.deepEqual((await game.step(60)).at, at);
  await game.finish();
});

test("sound starts after the first input, and not before", async () => {
  const before = () => {
    window.started = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.started.push(this);
      return start.apply(this, args);
    };
  };
  const game = await Game.open(browser(), "?seed=1&threat=7:00&at=50,13&invulnerable", { before });
  await game.step(400);
  assert.equal(await game.page.evaluate(() => window.started.length), 0);
  await game.press("x");
  await game.frames(30);
  assert.ok((await game.step(200)).sounds > 0);
  const isAudible = (source) => source.context.state === "running" && source.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
  assert.ok(await game.page.evaluate(`window.started.some(${isAudible})`));
  await game.finish();
});

test("settings and keys are kept, and reduced motion sets their defaults", async () => {
  const game = await Game.open(browser(), "?seed=1&at=30,14", { reducedMotion: "reduce" });
  const { settings } = await game.step(0);
  assert.deepEqual(pick(settings, "shake", "flashes"), [0, false]);
  await game.press("Escape");
  for (const label of ["Settings", "Flashes", "Keys", "Move right"]) await game.click(label);
  await game.press("l");
  await game.reload();
  assert.equal((await game.step(0)).settings.flashes, true);
  assert.ok((await game.hold("l", 30)).at[0] > 32);
  await game.finish();
});

test("a misspelt option in the address is named, and the game can still be played", async () => {
  const game = await Game.open(browser(), "?set=director.cpa=3");
  assert.match((await game.state()).message, /director\.cpa=3.*unknown key `cpa`/);
  assert.equal((await game.click("Play without it")).screen, "title");
  await game.finish();
});

function pick(object, ...keys) {
  return keys.map((key) => object[key]);
}
