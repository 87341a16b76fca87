// The tuning keys and map properties that leave the rules alone each change the picture, the words or the controls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, useBrowser } from "./support.mjs";

const browser = useBrowser();

const MAP = `<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>
${[
  ["room", 0, 0, 30, 20, { kind: "dynamic", look: "dock" }],
  ["start", 15, 10, 0, 0, {}],
  ["furniture", 8, 5, 3, 2, { look: "bench" }],
  ["light", 16, 8, 8, 8, { color: "#ff0000" }],
  ["sign", 14, 11, 6, 2, { text: "GATE", color: "#ffff00" }],
  ["decal", 7, 12, 4, 4, { look: "arrow", color: "#00ffff" }],
]
  .map(([type, x, y, width, height, properties]) => {
    const each = Object.entries(properties).map(([name, value]) => `<property name="${name}" value="${value}"/>`);
    return `<object type="${type}" x="${x}" y="${y}" width="${width}" height="${height}"><properties>${each.join("")}</properties></object>`;
  })
  .join("\n")}
</objectgroup></map>`;

/** With the frames' clock stopped, so that nothing pulses or fades between two pictures. */
const before = () => {
  Object.defineProperty(document.timeline, "currentTime", { value: 0 });
  performance.now = Date.now = () => 0;
};

async function pictureOf(settings, act) {
  const game = await Game.open(browser(), `?seed=1&invulnerable&${settings}`, { before });
  await game.step(0);
  await act(game);
  await game.frames(2);
  const picture = await game.page.screenshot();
  await game.finish();
  return picture;
}

async function assertEachShows(base, changes, act) {
  const usual = await pictureOf(base, act);
  assert.ok(usual.equals(await pictureOf(base, act)), "the same game gives the same picture");
  for (const change of changes) assert.ok(!usual.equals(await pictureOf(`${base}&set=${change}`, act)), change);
}

test("names, looks and timings that the rules never read are seen in a fight", () =>
  assertEachShows(
    "at=50,13&threat=0:05",
    ["roles.fragile.look=quick", "items.pistol.look=medkit", "combat.corpse_time=0", "astronaut.low_oxygen=1300"],
    (game) => game.step(416),
  ));

// Away from a fight: a key starts the sound, which draws on the same random numbers as the sparks.
test("the camera's turn speed is seen", () => assertEachShows("", ["camera.turn_speed=60"], (game) => game.hold("c", 10)));

test("an item's name and description are in the pack, a row's in the overlay, and a boss's name is over its health", async () => {
  await assertEachShows("", ["items.pistol.name=Other", "items.pistol.about=Other"], (game) => game.press("Tab"));
  await assertEachShows("at=50,13", ["schedule.0.name=Other"], (game) => game.press("o"));
  await assertEachShows("at=104,14", ["roles.boss.name=Other"], (game) => game.step(30));
});

test("each look, colour and text of a map is seen", async () => {
  const pictureWith = (map) =>
    pictureOf("at=12,14", async (game) => {
      await game.drop({ "map.tmx": map });
      // The notice names the zone, and would make any two pictures differ.
      await game.press("Escape", "Escape");
      assert.deepEqual((await game.step(60)).notices, []);
    });
  const usual = await pictureWith(MAP);
  assert.ok(usual.equals(await pictureWith(`${MAP}\n`)));
  const changes = { dock: "aid", bench: "crate", "#ff0000": "#0000ff", GATE: "EXIT", "#ffff00": "#ff00ff", arrow: "cross", "#00ffff": "#ff8800" };
  for (const [from, to] of Object.entries(changes)) assert.ok(!usual.equals(await pictureWith(MAP.replace(`"${from}"`, `"${to}"`))), from);
});
