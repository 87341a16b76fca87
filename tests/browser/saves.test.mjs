// Saves that lose nothing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, native, scratch, useBrowser } from "./support.mjs";

const browser = useBrowser();
const stored = (game, name = "save.json") => game.page.evaluate((name) => localStorage.getItem(`threat/${name}`), name);
const savedTick = async (game) => JSON.parse(await stored(game)).state.departure.tick;

/** The player's own game, a few seconds into a fight. */
async function inFight(options) {
  const game = await Game.open(browser(), "", options);
  await game.step(0);
  await game.press("Space");
  await game.hold("d", 260);
  await game.step(200);
  return game;
}

test("reloading mid-fight resumes, paused, at the same tick", async () => {
  const game = await inFight();
  const [before, hash] = [await game.state(), await game.hash()];
  await game.reload();
  const after = await game.state();
  assert.ok(before.living > 0);
  assert.deepEqual([after.screen, after.running, after.tick, await game.hash()], ["pause", false, before.tick, hash]);
  await game.finish();
});

test("it saves on a room change, ten seconds later, and on a pause", async () => {
  const game = await inFight();
  const entered = await savedTick(game);
  assert.ok(entered > 100 && entered < 200);
  await game.step(entered + 605 - (await game.state()).tick);
  assert.equal(await savedTick(game), entered + 600);
  assert.equal((await game.press("Escape")).status, "Your progress is saved.");
  assert.equal(await savedTick(game), entered + 605);
  await game.finish();
});

test("a long recording is stored in pieces, which a reload joins and goes on with", async () => {
  const save = join(scratch, "long.json");
  native("sim", "--threat", "7:00", "--at", "50,13", "--seconds", "5", "--invulnerable", "--unarmed", "--bot", "stationary", "--save", save);
  const game = await Game.open(browser());
  await game.step(0);
  await game.drop({ "long.json": readFileSync(save) });
  await game.step(0);
  await game.press("Escape");
  await game.step(4000);
  await game.reload();
  await game.step(0);
  await game.press("Escape");
  await game.step(700);
  await game.reload();
  const pieces = await game.page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes(".threatrec")).map(([, piece]) => piece.length));
  assert.ok(pieces.length > 1 && Math.max(...pieces) < 48_000, String(pieces));
  await game.click("Saves and recordings");
  assert.match(native("replay", await game.download(() => game.click("Download all")), "--verify"), /^[^\n]*all 4700 ticks match\n$/);
  await game.finish();
});

test("leaving in the middle of an autosave loses nothing", async () => {
  const game = await inFight();
  const due = (await savedTick(game)) + 600 - (await game.state()).tick;
  const ticks = await game.page.evaluate((due) => {
    const saved = () => JSON.parse(localStorage.getItem("threat/save.json")).state.departure.tick;
    window.threat.step(due + 1);
    const before = saved();
    dispatchEvent(new Event("pagehide"));
    return [before, saved()];
  }, due);
  assert.equal(ticks[1] - ticks[0], 601);
  await game.finish();
});

test("a trial never touches the save", async () => {
  const game = await inFight();
  await game.press("Escape");
  const save = await stored(game);
  const trial = await Game.open(browser(), "?seed=1&bot=kite", { context: game.page.context() });
  await trial.step(1300);
  await trial.press("Escape");
  assert.equal(await stored(trial), save);
  await trial.finish();
});

test("a native save loads in the browser, and the reverse", async () => {
  const path = join(scratch, "native.json");
  const { hash } = JSON.parse(native("sim", "--seconds", "70", "--invulnerable", "--save", path, "--json"));
  const game = await Game.open(browser());
  assert.equal((await game.drop({ "native.json": readFileSync(path) })).screen, "pause");
  assert.equal(await game.hash(), hash);
  await game.click("Saves and recordings");
  const exported = await game.download(() => game.click("Export save"));
  await game.step(300);
  assert.equal(JSON.parse(native("sim", "--load", exported, "--bot", "stationary", "--seconds", "5", "--json")).hash, await game.hash());
  await game.finish();
});

for (const [what, spoil, cause] of [
  ["damaged", (save) => save.slice(0, 500), /damaged/],
  ["from a newer version", (save) => save.replace('"version":2', '"version":99'), /newer Threat/],
]) {
  test(`a save that is ${what} is named and kept, and the previous one is offered`, async () => {
    const game = await inFight();
    await game.press("Escape");
    const [spoilt, previous] = [spoil(await stored(game)), JSON.parse(await stored(game, "save.previous.json"))];
    await game.page.evaluate((text) => localStorage.setItem("threat/save.json", text), spoilt);
    await game.reload();
    const { message } = await game.step(0);
    assert.match(message, /save\.json in this browser's storage/);
    assert.match(message, cause);
    assert.equal(await stored(game), spoilt);
    const resumed = await game.click("Continue from the previous save");
    assert.deepEqual([resumed.screen, resumed.tick], ["pause", previous.state.departure.tick]);
    assert.equal(await stored(game, message.match(/save\.kept-\w+\.json/)[0]), spoilt);
    await game.finish();
  });
}

const FAULTS = {
  full: () => {
    for (let size = 1 << 22, index = 0; size > 0; index++) {
      try {
        localStorage.setItem(`filler${index}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocks: () => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  }),
};

for (const [word, before] of Object.entries(FAULTS)) {
  test(`when storage fails (${word}) the player is told once, can export, and is never told that it saved`, async () => {
    const game = await Game.open(browser(), "", { before });
    if ((await game.step(0)).screen === "title") await game.press("Space").then(() => game.hold("d", 200));
    assert.match((await game.state()).message, new RegExp(`not being saved.*${word}`));
    await game.click("Play on without saving");
    assert.equal((await game.hold("d", 650)).screen, "playing");
    assert.match((await game.press("Escape")).status, /^Not saved/);
    await game.click("Saves and recordings");
    const exported = await game.download(() => game.click("Export save"));
    assert.equal(JSON.parse(native("sim", "--load", exported, "--seconds", "0", "--json")).hash, await game.hash());
    await game.finish();
  });
}

test("a second tab cannot overwrite newer progress", async () => {
  const first = await inFight();
  await first.press("Escape");
  const second = await Game.open(browser(), "", { context: first.page.context() });
  await second.step(0);
  const playInSecond = async () => {
    await second.page.bringToFront();
    await second.press("Escape");
    const { tick } = await second.step(120);
    await second.press("Escape");
    await first.page.bringToFront();
    await first.until((state) => /newer progress/.test(state.message));
    return tick;
  };
  const earlier = await playInSecond();
  assert.equal((await first.click("Load the newer save")).tick, earlier);
  const tick = await playInSecond();
  await first.click("Play on without saving");
  await first.step(30);
  assert.match((await first.press("Escape")).status, /Not saved/);
  assert.equal(await savedTick(first), tick);
  await first.finish();
});

test("with storage blocked, tuning and departing again lose neither the player's game nor a recording", async () => {
  const game = await Game.open(browser(), "", { before: FAULTS.blocks });
  await game.step(0);
  await game.click("Play on without saving");
  await game.hold("a", 25);
  await game.press("e");
  await game.step(1);
  await game.until((state) => state.screen === "summary");
  await game.click("Depart again");
  const { tick } = await game.hold("d", 200);
  await game.press("t", "ArrowDown", "ArrowDown", "ArrowRight", "Escape");
  assert.equal((await game.step(100)).trial, true);
  await game.press("Escape");
  const own = await game.click("Back to my own game");
  assert.deepEqual([own.trial, own.tick, own.departure], [false, tick, 2]);
  if (own.screen === "dialog") await game.click("Play on without saving").then(() => game.press("Escape"));
  await game.click("Saves and recordings");
  assert.match(native("replay", await game.download(() => game.click("Download all")), "--verify"), /all 32 ticks match/);
  await game.finish();
});

test("with a full pack the chest offers its item, and Take takes that one", async () => {
  const game = await Game.open(browser(), `?seed=3&at=30,14&set=chests.every=1&set=chests.deck=["scattergun"]${"&give=medkit".repeat(6)}`);
  await game.step(70);
  await game.hold("w", 15);
  await game.press("e");
  await game.step(1);
  const offered = await game.until((state) => state.screen === "pack" && state.buttons.length > 0);
  assert.equal(offered.buttons[offered.focus].label, "Scattergun");
  for (const label of ["Medkit", "Drop", "Scattergun", "Take"]) await game.click(label);
  assert.deepEqual((await game.state()).carried.slice(0, 4), ["pistol", "pistol", "scattergun", "medkit"]);
  await game.finish();
});
