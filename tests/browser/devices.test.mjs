// A departure by touch alone, and by gamepad alone: out, a chest, the pack, a note, home, and out again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, useBrowser } from "./support.mjs";

const browser = useBrowser();
const TRIAL = "?seed=5&invulnerable&set=chests.every=8";

/** `hands` steer toward a direction on screen, and press what is named. */
async function playDeparture(game, hands) {
  const walkTo = async ([x, y], within) => {
    for (let leg = 0; leg < 60; leg++) {
      const { at } = await game.state();
      const distance = Math.hypot(x - at[0], y - at[1]);
      if (distance < within) return hands.steer(0, 0).then(() => game.step(8));
      await hands.steer((x - at[0]) / distance, (y - at[1]) / distance);
      await game.step(Math.ceil((distance - within) * 11));
    }
    assert.fail(`never reached ${x},${y}`);
  };
  await game.step(0);
  await walkTo([24, 14], 0.5);
  const fight = await game.step(480);
  assert.ok(fight.kills > 0);
  await walkTo(fight.chests[0], 1.3);
  await hands.interact();
  assert.equal((await game.step(2)).carried.length, 3);

  await hands.openPack();
  for (const label of ["Pistol", "Unequip", "Pistol", "Drop", "Close"]) await hands.choose(label);
  assert.deepEqual([(await game.state()).screen, (await game.state()).carried.length], ["playing", 2]);
  await hands.turn();
  assert.ok(Math.abs((await game.step(10)).view.angle) > 5);
  await hands.resetView();
  assert.equal((await game.step(60)).view.angle, 0);
  await hands.pause();
  for (const label of ["Map", "Close", "Note", "Unfair"]) await hands.choose(label);
  assert.deepEqual((await game.state()).notices, ["Noted"]);
  await hands.choose("Resume");

  await walkTo([19, 14], 0.6);
  await walkTo([4, 13.8], 0.6);
  await hands.interact();
  assert.equal((await game.step(2)).ending, "returned");
  await game.until((state) => state.screen === "summary");
  await hands.choose("Depart again");
  const next = await game.state();
  assert.deepEqual([next.screen, next.departure, next.carried.length], ["playing", 2, 2]);
  await game.finish();
}

test("by touch alone", async () => {
  const game = await Game.open(browser(), TRIAL, { size: [390, 844], hasTouch: true, isMobile: true });
  const session = await game.page.context().newCDPSession(game.page);
  const touch = (type, ...points) => session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  let isDown = false;
  const drag = async (from, to) => {
    if (isDown) await touch("touchEnd");
    isDown = Boolean(to);
    if (to) await touch("touchStart", from).then(() => touch("touchMove", to));
    await game.frames(2);
  };
  await playDeparture(game, {
    steer: (x, y) => drag([110, 600], x || y ? [110 + 54 * x, 600 + 54 * y] : null),
    turn: () => drag([280, 420], [360, 420]).then(() => game.step(1)).then(() => drag()),
    resetView: () => game.tap("Reset the view"),
    interact: () => game.tap("Interact"),
    openPack: () => game.tap("Pack"),
    pause: () => game.tap("Pause"),
    choose: (label) => game.tap(label),
  });
});

test("by gamepad alone", async () => {
  const before = () => {
    window.pad = { index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [window.pad];
  };
  const game = await Game.open(browser(), TRIAL, { size: [844, 475], before });
  const BUTTONS = { south: 0, north: 3, start: 9, rightStick: 11, up: 12, down: 13, left: 14, right: 15 };
  const push = async (name) => {
    for (const pressed of [true, false]) {
      await game.page.evaluate(([index, pressed]) => (window.pad.buttons[index].pressed = pressed), [BUTTONS[name], pressed]);
      await game.frames(pressed ? 1 : 2);
    }
  };
  const tilt = (...axes) => game.page.evaluate((axes) => (window.pad.axes = axes), axes).then(() => game.frames(2));
  const choose = async (label) => {
    await game.place(label);
    for (let moves = 0; moves < 20; moves++) {
      const { buttons, focus } = await game.state();
      if (buttons[focus].label === label) return push("south");
      const [from, to] = [buttons[focus], buttons.find((button) => button.label === label)];
      await push(to.min[1] > from.max[1] ? "down" : to.max[1] < from.min[1] ? "up" : to.min[0] > from.min[0] ? "right" : "left");
    }
    assert.fail(`the d-pad never reached ${label}`);
  };
  await playDeparture(game, {
    steer: (x, y) => tilt(x, y, 0, 0),
    turn: () => tilt(0, 0, 1, 0).then(() => game.step(10)).then(() => tilt(0, 0, 0, 0)),
    resetView: () => push("rightStick"),
    interact: () => push("south"),
    openPack: () => push("north"),
    pause: () => push("start"),
    choose,
  });
});

test("on a French keyboard the keys in WASD's place walk, and are labelled by what they type", async () => {
  const french = () => (navigator.keyboard.getLayoutMap = async () => new Map([["KeyW", "z"]]));
  const game = await Game.open(browser(), "?seed=1&at=30,14", { before: french });
  const { at, walk_keys: labels } = await game.step(0);
  await game.page.evaluate(() => document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { code: "KeyA", key: "q", bubbles: true, cancelable: true })));
  const later = await game.step(30);
  assert.deepEqual([labels, later.walk_keys, later.at[0] < at[0] - 1], ["ZASD", "ZQSD", true]);
  await game.finish();
});

test("a GPU that cannot keep up is given fewer pixels, and buttons are still where they show", async () => {
  // Whatever this machine can do, a frame takes 20 ms for each pixel along a CSS pixel's side.
  const slowGpu = () => {
    let time = 0;
    Object.defineProperty(document.timeline, "currentTime", { get: () => (time += (20 * document.querySelector("canvas").width) / innerWidth) });
  };
  const game = await Game.open(browser(), "?seed=1&invulnerable", { before: slowGpu, deviceScaleFactor: 3, size: [480, 320] });
  await game.page.waitForFunction(() => document.querySelector("canvas").width < 1.3 * innerWidth);
  await game.press("Escape");
  assert.equal((await game.click("Settings")).screen, "settings");
  assert.ok(await game.page.evaluate(() => document.querySelector("canvas").width >= innerWidth));
  await game.finish();
});
