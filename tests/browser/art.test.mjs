// The owner's own tables, painted maps and sprites, in the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtPage, Game, native, scratch, useBrowser } from "./support.mjs";

const browser = useBrowser();

/** A PNG in which no two blocks of 4 pixels are alike, so that any flip or slip shows. */
async function noise(game, width, height) {
  const url = await game.page.evaluate(([width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    for (let block = 0; block < width * height; block++) {
      pen.fillStyle = `#${(Math.imul(block + width, 2654435761) >>> 8).toString(16).padStart(6, "0")}`;
      pen.fillRect(4 * (block % width), 4 * Math.floor(block / width), 4, 4);
    }
    return canvas.toDataURL();
  }, [width, height]);
  return Buffer.from(url.split(",")[1], "base64");
}

/** The share of pixels that differ, within a rectangle of both pictures. */
function difference(game, pictures, [x, y, width, height]) {
  return game.page.evaluate(async ([pictures, rectangle]) => {
    const [one, other] = await Promise.all(pictures.map(async (base64) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
      const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      pen.drawImage(picture, 0, 0);
      return pen.getImageData(...rectangle).data;
    }));
    return one.filter((value, index) => Math.abs(value - other[index]) > 8).length / (0.75 * one.length);
  }, [pictures.map((picture) => picture.toString("base64")), [x, y, width, height]]);
}

/** 40 × 22 tiles of 32 pixels, which the camera shows from their corner and at that size. */
async function paintedZone(game) {
  const tiles = (tile) => Array.from({ length: 40 * 22 }, (_, index) => tile(index)).join();
  const flipped = (index) => (index % 8) * 2 ** 29;
  const files = {
    "map.tmx": `<map version="1.8" orientation="orthogonal" renderorder="right-down" width="40" height="22" tilewidth="32" tileheight="32">
      <tileset firstgid="1" source="art/floor.tsx"/>
      <tileset firstgid="7" name="Tall" tilewidth="32" tileheight="64" tilecount="2" columns="2"><tileoffset x="4" y="-2"/><image source="art/tall.png" width="64" height="64"/></tileset>
      <layer name="Floor" width="40" height="22"><data encoding="csv">${tiles((index) => 1 + (index % 5) + flipped(index))}</data></layer>
      <group offsetx="8" offsety="4"><layer name="Posts" opacity="0.5" width="40" height="22"><data encoding="csv">${tiles((index) => (index % 13 ? 0 : 7 + flipped(index)))}</data></layer></group>
      <layer name="Hidden" visible="0" width="40" height="22"><data encoding="csv">${tiles(() => 1)}</data></layer>
      <imagelayer name="Poster" offsetx="100" offsety="200"><image source="art/tall.png" width="64" height="64"/></imagelayer>
      <objectgroup name="Props"><object id="3" gid="${8 + 2 ** 31}" x="300" y="400" width="64" height="128" rotation="90"/></objectgroup>
      <objectgroup name="Rules" visible="0">
        <object id="1" type="room" x="0" y="0" width="1280" height="704"><properties><property name="kind" value="safe"/></properties></object>
        <object id="2" type="start" x="640" y="360"><point/></object>
      </objectgroup></map>`,
    "tuning.toml": '[camera]\nwidth = 40\nheight = 22.5\n[items.pistol]\nlook = "art/tall.png"\n',
    "art/floor.tsx": `<tileset name="Floor" tilewidth="32" tileheight="32" spacing="3" margin="2" tilecount="6" columns="3"><image source="floor.png" width="106" height="71"/></tileset>`,
    "art/floor.png": await noise(game, 106, 71),
    "art/tall.png": await noise(game, 64, 64),
  };
  const folder = join(scratch, "painted");
  mkdirSync(join(folder, "art"), { recursive: true });
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

const SIZE = { size: [1280, 720] };
/** Clear of the HUD, the notices and the astronaut. */
const LEFT_OF_MIDDLE = [0, 170, 480, 400];

test("a dropped folder is painted as Tiled paints it, and so is each kind of saved build", async () => {
  const game = await Game.open(browser(), "?seed=1", SIZE);
  const folder = await paintedZone(game);
  const tiled = join(scratch, "tiled.png");
  execFileSync("tmxrasterizer", ["--no-smoothing", join(folder, "map.tmx"), tiled], { env: { ...process.env, QT_QPA_PLATFORM: "offscreen" }, stdio: "pipe" });
  const assertPainted = async (shown) => {
    await shown.step(1);
    await shown.frames(4);
    const share = await difference(shown, [await shown.page.screenshot(), readFileSync(tiled)], LEFT_OF_MIDDLE);
    assert.ok(share < 0.002, `${share} of the pixels differ`);
  };

  await game.step(0);
  const devTools = await game.page.context().newCDPSession(game.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  await game.until((state) => state.notices.some((notice) => notice.includes("loaded")));
  await game.press("t");
  await game.click("Restart trial");
  await assertPainted(game);
  await game.press("t");
  await game.click("Save as a new build");
  const saved = await game.download(() => game.press("Enter"));
  await game.finish();

  const made = join(scratch, "made.html");
  native("page", "--base", builtPage, "--zone", folder, "-o", made);
  for (const file of [saved, made]) {
    const elsewhere = await Game.open(browser(), "?seed=1", { ...SIZE, file });
    await assertPainted(elsewhere);
    await elsewhere.finish();
  }
});

test("a dropped table and pasted cells go into the tuning, and a bad one leaves it alone", async () => {
  const game = await Game.open(browser(), "?seed=1");
  await game.step(0);
  const built = (await game.state()).build;
  const dropped = await game.drop({ "Roles.csv": "id;hp\nslow;99,5\n" });
  assert.match(dropped.message, /What changed: roles\.slow\.hp: \d+ -> 99\.5$/);
  await game.click("Continue");
  await game.press("t");
  await game.click("Changed 1");
  assert.equal((await game.click("Put all back")).build, built);
  await game.click("Close");

  await game.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.page.evaluate(() => navigator.clipboard.writeText("Start\tTarget\tRate\tslow\n0:00\t7\t2\t100%\n"));
  await game.page.keyboard.press("Control+v");
  const pasted = await game.until((state) => state.screen === "dialog");
  assert.match(pasted.message, /schedule\.0\.target: \d+ -> 7/);
  await game.click("Restart trial");

  const refused = await game.drop({ "Roles.csv": "id,hp\nslow,lots\n" });
  assert.match(refused.notices.join(), /Roles\.csv, row 2, column `hp`/);
  assert.equal(refused.build, pasted.build);
  await game.finish();
});

test("the panel finds a value by typing, keeps the focus on it, and puts it back", async () => {
  const game = await Game.open(browser(), "?seed=1");
  await game.step(30);
  await game.press("t");
  await game.click("Find");
  await game.page.keyboard.insertText("dir cap");
  await game.frames(3);
  await game.press("Enter", "Enter");
  await game.page.keyboard.insertText("77");
  await game.press("Enter");
  const typed = await game.until((state) => state.cap === 77 && state.buttons.some((button) => button.label === "Changed 1"));
  assert.equal(typed.buttons[typed.focus].label, "director cap");
  await game.click("Changed 1");
  await game.click("Put back 120");
  await game.click("Restart trial");
  const restarted = await game.state();
  assert.deepEqual([restarted.cap, restarted.tick, restarted.screen], [120, 0, "playing"]);
  await game.finish();
});
