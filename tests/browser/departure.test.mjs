// A whole departure by the keys, led only by the goal's line, its pointer and the prompts.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Game, builtPage, native, scratch, useBrowser } from "./support.mjs";

const browser = useBrowser();

/** The game as it is built in, with an astronaut who need not dodge, and no earned chests to be walked round. */
function sturdyBuild() {
  const file = join(scratch, "sturdy.html");
  const weapons = 'astronaut.starting_weapons=["rivet_rifle","flare_launcher","scattergun","machine_pistol"]';
  native("page", "--base", builtPage, "--set", "astronaut.hp=100000", "--set", weapons, "--set", "chests.every=3600", "-o", file);
  return file;
}

async function walk(game, [x, y], ticks) {
  const slant = 0.4 * Math.hypot(x, y);
  const keys = [x > slant && "d", x < -slant && "a", y > slant && "s", y < -slant && "w"].filter(Boolean);
  for (const key of keys) await game.page.keyboard.down(key);
  const state = await game.step(ticks);
  for (const key of keys) await game.page.keyboard.up(key);
  return state;
}

/** Toward the pointer, and to one side for a while if something is in the way. */
async function follow(game, { at, pointer }, turn) {
  const [x, y] = [pointer[0] - at[0], pointer[1] - at[1]];
  const state = await walk(game, [x, y], 14);
  const isStuck = Math.hypot(state.at[0] - at[0], state.at[1] - at[1]) < 0.35;
  const side = Math.sin(turn * turn) > 0 ? 1 : -1;
  return isStuck && Math.hypot(x, y) > 1.6 ? walk(game, [-y * side, x * side], 20 + (turn % 5) * 15) : state;
}

test("from the title, through both zones and bosses, to the second shuttle", async () => {
  const game = await Game.open(browser(), "", { file: sturdyBuild(), size: [480, 300], before: () => (Math.random = () => 0.25) });
  assert.equal((await game.step(0)).screen, "title");
  let state = await game.press("Space");
  const lines = [];
  for (let turn = 0; !state.ending; turn++) {
    assert.ok(turn < 1500 && state.screen === "playing" && state.goal && state.pointer, JSON.stringify(state));
    const line = state.goal.replace(/\d left/, "some left");
    if (!lines.includes(line)) lines.push(line);
    const distance = Math.hypot(state.pointer[0] - state.at[0], state.pointer[1] - state.at[1]);
    const isFighting = line.startsWith("Beat") && line.endsWith(state.room);
    const errands = line.startsWith("Fly home") ? /^(Open|Return)(?!s)/ : /^(Open|Unlock|Go to)(?!s)/;
    const isErrand = errands.test(state.prompt ?? "") && distance < 2.4 && !isFighting;
    if (/^Hold out/.test(line) && state.on_screen > 0) state = await game.step(600);
    else if (isErrand) state = await game.hold("e", 1).then(() => game.step(6));
    else state = await follow(game, state, turn);
  }
  assert.deepEqual([state.ending, state.zone, state.trial], ["returned", "baggage", false]);
  assert.deepEqual(lines, [
    "Take the keycard from the Security Office",
    "Clear the room: some left",
    "Go out into the crowd: the clock must reach 8:00",
    "Hold out until Customs opens (8:00)",
    "Beat the Enforcer in the Customs Hall",
    "Open the Enforcer's chest",
    "Go on through the gate, or home to the Dock",
    "Go out into the crowd: the clock must reach 5:00",
    "Hold out until the Freight Lock opens (5:00)",
    "Beat the Sorter in the Freight Lock",
    "Open the Sorter's chest",
    "Fly home on the freight shuttle",
  ]);
  assert.ok(["impound_cannon", "parcel_mortar"].every((prize) => state.carried.includes(prize)));
  await game.until((state) => state.screen === "summary");
  await game.finish();
});

test("the first departure says that dying loses what is carried, and low oxygen turns the goal homeward", async () => {
  const before = `localStorage.setItem("threat/settings.json", '{"learnt":["move","weapons"]}')`;
  const game = await Game.open(browser(), "?seed=1&at=30,14&set=astronaut.oxygen=2:05", { before });
  await game.step(0);
  assert.match((await game.until((state) => state.hint)).hint, /If you die, you lose all that you carry/);
  const { goal, pointer } = await game.step(360);
  assert.deepEqual([goal, pointer], ["Oxygen is low: get to a shuttle", [15.5, 14]]);
  await game.finish();
});
