// Linked zones in the page: dropped as a zip, crossed by the keys, tuned, recorded and passed on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, native, scratch, useBrowser, write } from "./support.mjs";

const browser = useBrowser();

/** A hall whose top wall has a door to the other zone, at 20 to 24 m. */
function map(door) {
  const properties = (values) => Object.entries(values).map(([name, value]) => `<property name="${name}" value="${value}"/>`).join("");
  const object = (type, [x, y, width, height], values = {}) =>
    `<object type="${type}" x="${x}" y="${y}" width="${width}" height="${height}"><properties>${properties(values)}</properties></object>`;
  const objects = [object("room", [0, 0, 60, 40], { kind: "dynamic" }), object("start", [50, 30, 0, 0]), object("door", [20, -1, 4, 1], door)];
  return `<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>${objects.join("")}</objectgroup></map>`;
}

function zipOfZones() {
  mkdirSync(join(scratch, "port/yard"), { recursive: true });
  write("port/map.tmx", map({ to: "yard", not_before: "0:05" }));
  write("port/tuning.toml", "");
  write("port/yard/map.tmx", map({ to: "entrance" }));
  write("port/yard/tuning.toml", '[zone]\ntitle = "Cargo Yard"\nclock = "carry"\nbaseline = { hp = 2 }\n');
  execFileSync("zip", ["-qr", "port.zip", "port"], { cwd: scratch });
  return readFileSync(join(scratch, "port.zip"));
}

test("a recording that crosses twice verifies natively, and its zones come out again", async () => {
  const game = await Game.open(browser(), "?seed=4&invulnerable&at=22,5");
  await game.step(0);
  await game.drop({ "port.zip": zipOfZones() });
  assert.equal((await game.hold("w", 100)).prompt, "Opens at Threat 0:05");
  assert.equal((await game.hold("e", 1)).zone, "entrance");
  assert.equal((await game.step(400)).prompt, "Go to Cargo Yard");
  const there = await game.hold("e", 1);
  assert.deepEqual([there.zone, there.title_card, there.prompt], ["yard", "CARGO YARD", "Go to Entrance"]);
  assert.ok(there.threat > 8);
  await game.drop({ "tuning.toml": '[zone]\ntitle = "Cargo Yard"\n[director]\ncap = 9\n' });
  assert.equal((await game.step(600)).cap, 9);
  const back = await game.hold("e", 1);
  assert.deepEqual([back.zone, back.cap], ["entrance", 120]);
  await game.step(200);

  await game.press("Escape");
  await game.click("Saves and recordings");
  const recording = await game.download(() => game.click("Download recording"));
  assert.match(native("replay", recording, "--verify"), /all 1\d\d\d ticks match/);
  await game.click("Back");
  await game.click("Tuning");
  const exported = await game.download(() => game.click("Export files"));
  assert.match(native("check", exported), /linked zone yard is valid/);
  await game.click("Save as a new build");
  const file = await game.download(() => game.click("Download"));
  await game.finish();

  const built = await Game.open(browser(), "?seed=4&enter=yard&bot=kite&set=zones.yard.director.nearby=28", { file });
  const options = ["--zone", exported, "--seed", "4", "--enter", "yard", "--set", "zones.yard.director.nearby=28"];
  assert.equal((await built.step(900)).zone, "yard");
  assert.equal(await built.hash(), JSON.parse(native("sim", "--seconds", "15", "--json", ...options)).hash);
  await built.finish();
});
