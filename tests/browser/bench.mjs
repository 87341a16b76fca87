// Prints the browser's figures, each as a ratio to the bare macroquad page measured in the same run.
// Usage: node tests/browser/bench.mjs [frame] [thousand] [painted] [rate] [dense] [start] [size] [autosave] [waits] [crossing] [memory]

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Game, builtPage, launch, root, scratch } from "./support.mjs";

const barePage = join(root, "dist/bare.html");
/** Seed, place and camera angle. */
const FIGHTS = [
  [21, "50,13", 0],
  [22, "37,39", 30],
  [23, "74,40", 75],
];
const BAGGAGE_FIGHTS = [
  [24, "41,20", 0, "baggage"],
  [25, "58,49", 30, "baggage"],
  [26, "92,20", 75, "baggage"],
];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const print = (name, figures) => console.log(name.padEnd(44) + figures);

/** The mixed crowd held at this size, with the `kite` bot moving and firing in it. */
function fightQuery([seed, at, camera, zone = "entrance"], crowd) {
  const roles = zone === "baggage" ? "mite=60,spitter=12,charger=8,brood=8,canister=12" : "fragile=55,slow=20,quick=25";
  const row = [`target=${crowd}`, `rate=${crowd > 200 ? 120 : 20}`, `roles={${roles}}`].map((setting) => `zones.${zone}.schedule.0.${setting}`);
  const settings = [`director.cap=${crowd}`, ...row, "roles.slow.hp=70", "astronaut.shoulder_speed=1"];
  // Its first row is short, and is made to repeat.
  if (zone === "baggage") settings.push("zones.baggage.director.repeat_from=0", "zones.baggage.director.repeat_at=10");
  const options = [["seed", seed], ["enter", zone], ["at", at], ["camera", camera], ["bot", "kite"], ["give", "machine_pistol"], ["give", "scattergun"]];
  return `?invulnerable&${new URLSearchParams([...options, ...settings.map((setting) => ["set", setting])])}`;
}

/** Makes the display's clock advance by exactly one tick each frame, however slowly the frames come. */
function oneTickAFrame() {
  let frames = 0;
  Object.defineProperty(document.timeline, "currentTime", { get: () => (frames++ * 1000) / 60 });
}

async function openFight(browser, fight, crowd, before) {
  const game = await Game.open(browser, fightQuery(fight, crowd), { before });
  await game.page.evaluate(() => (window.threat.step(900), window.threat.run()));
  return game;
}

/** Main-thread CPU time and frames a second, over at least this many frames. */
async function measure(game, frames) {
  const session = await game.page.context().newCDPSession(game.page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await game.frames(120);
  const [before, start] = [await busy(), performance.now()];
  await game.frames(frames);
  const figures = { cpu: ((await busy()) - before) * 1000 / frames, rate: (frames * 1000) / (performance.now() - start) };
  const state = await game.page.evaluate(() => window.threat.state?.());
  await game.close();
  return { ...figures, living: state?.living, onScreen: state?.on_screen };
}

async function sideBySide(browser, crowd, frames, before, fights = FIGHTS) {
  const [ours, bare] = [[], []];
  for (const fight of fights) {
    bare.push(await measure(await Game.open(browser, `?circles=${crowd}`, { file: barePage }), frames));
    ours.push(await measure(await openFight(browser, fight, crowd, before), frames));
  }
  const held = `held ${ours.map((one) => `${one.living} (${one.onScreen} on screen)`).join(", ")}`;
  return (key, unit) => {
    const [own, other] = [ours, bare].map((runs) => mean(runs.map((run) => run[key])));
    return `${(own / other).toFixed(2)} times: ${own.toFixed(2)} against ${other.toFixed(2)} ${unit}; ${held}`;
  };
}

/** A fight as the player's own game, which saves where a trial does not. A saved build carries its tuning. */
async function ownFight(browser, crowd) {
  const settings = [`director.cap=${crowd}`, `schedule.7.target=${crowd}`, `schedule.7.rate=${crowd / 4}`, "director.repeat_from=7:00", "director.repeat_at=8:01"];
  const options = settings.map((setting) => `&set=${setting}`).join("");
  const trial = await Game.open(browser, `?seed=25&threat=7:00&at=50,13&invulnerable&unarmed${options}`);
  const save = await trial.page.evaluate(() => (window.threat.step(600), window.threat.save()));
  await trial.press("t");
  await trial.click("Save as a new build");
  const file = await trial.download(() => trial.press("Enter"));
  await trial.close();
  const game = await Game.open(browser, "", { file });
  await game.drop({ "save.json": save });
  await game.step(0);
  await game.press("Escape");
  return game;
}

/** In a page, a stepped tick does as much of an autosave as a frame does. Each is spread over the ticks from its 600th. */
async function slowestTickOfEachAutosave(count) {
  const timed = () => {
    const start = performance.now();
    window.threat.step(1);
    return performance.now() - start;
  };
  const saves = () => Object.keys(localStorage).filter((key) => key.endsWith("save.json")).map((key) => localStorage.getItem(key)).join();
  const worst = [];
  for (window.threat.step(595); worst.length < count; window.threat.step(590)) {
    await new Promise(requestAnimationFrame);
    const before = saves();
    worst.push(Math.max(...Array.from({ length: 10 }, timed)));
    if (saves() === before) throw new Error("the timed ticks held no autosave");
  }
  return worst;
}

/** Keeps the longest time for which the game holds the main thread. */
function noteLongestCall() {
  const timed = (call) => () => {
    const start = performance.now();
    call();
    window.longestCall = Math.max(window.longestCall, performance.now() - start);
  };
  window.wasm_exports = { ...wasm_exports, frame: timed(wasm_exports.frame), threat_answer: timed(wasm_exports.threat_answer) };
}

/** A floor with a solid wall every 20 m and a gap in each stretch of it. The game's own atlas serves as its tileset. */
function paintedZone(side) {
  const layer = (kind, tile) => {
    const tiles = Array.from({ length: side * side }, (_, cell) => tile(cell % side, Math.floor(cell / side)));
    return `<layer class="${kind}" width="${side}" height="${side}"><data encoding="csv">${tiles}</data></layer>`;
  };
  const isWall = (across, along) => across % 20 === 19 && (along % 20 < 8 || along % 20 > 11);
  const map = `<map orientation="orthogonal" tilewidth="32" tileheight="32">
    <tileset firstgid="1" tilewidth="32" tileheight="32" columns="64"><image source="tiles.png"/></tileset>
    ${layer("", (x, y) => 1 + ((x + y) % 9))}${layer("furniture", (x, y) => Number(isWall(x, y) || isWall(y, x)))}
    <objectgroup><object type="start" x="960" y="960"><point/></object>
    <object type="room" width="${32 * side}" height="${32 * side}"><properties><property name="kind" value="dynamic"/></properties></object></objectgroup></map>`;
  return { "map.tmx": map, "tiles.png": readFileSync(join(root, "src/app/art/atlas.png")) };
}

const rows = {
  async frame(browser) {
    // 600 frames hold one autosave.
    print("Main-thread CPU a frame, 120 bodies", (await sideBySide(browser, 120, 600, oneTickAFrame))("cpu", "ms"));
    print("The same in Baggage", (await sideBySide(browser, 120, 600, oneTickAFrame, BAGGAGE_FIGHTS))("cpu", "ms"));
  },

  async thousand(browser) {
    print("Main-thread CPU a frame, 1,000 bodies", (await sideBySide(browser, 1000, 600, oneTickAFrame))("cpu", "ms"));
  },

  async painted(browser) {
    const costs = [];
    for (const side of [60, 400, 60, 400]) {
      const game = await Game.open(browser, "?invulnerable&seed=1&bot=kite", { before: oneTickAFrame });
      await game.drop(paintedZone(side));
      await game.page.evaluate(() => (window.threat.step(900), window.threat.run()));
      costs.push((await measure(game, 400)).cpu);
    }
    const [small, large] = [0, 1].map((first) => mean([costs[first], costs[first + 2]]));
    print("CPU a frame, 400 × 400 painted tiles", `${(large / small).toFixed(2)} times: ${large.toFixed(2)} against ${small.toFixed(2)} ms for 60 × 60`);
  },

  async rate(browser) {
    print("Frames a second, software WebGL", (await sideBySide(browser, 120, 150))("rate", "a second"));
  },

  /** Against another page, such as the first release's, named by OTHER_PAGE; or else the bare page. */
  async dense(browser) {
    const rates = [];
    for (const file of [builtPage, process.env.OTHER_PAGE ?? barePage]) {
      const game = await Game.open(browser, "?seed=21&threat=7:00&at=50,13&invulnerable&bot=kite", { file, size: [844, 390], deviceScaleFactor: 3 });
      rates.push((await measure(game, 100)).rate);
    }
    print("Frames a second at a pixel ratio of 3", `${(rates[0] / rates[1]).toFixed(2)} times: ${rates[0].toFixed(1)} against ${rates[1].toFixed(1)}`);
  },

  async start(browser) {
    // Until the first frame has been drawn: reading a pixel waits for the graphics process.
    const stamp = () => Object.defineProperty(window, "threat", {
      set() {
        const gl = document.querySelector("canvas").getContext("webgl");
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        window.firstFrame = performance.now();
      },
      get: () => window.firstFrame,
    });
    const times = { [builtPage]: [], [barePage]: [] };
    for (let round = 0; round < 9; round++) {
      for (const file of [builtPage, barePage]) {
        const game = await Game.open(browser, "", { file, before: stamp });
        times[file].push(await game.page.evaluate(() => window.firstFrame));
        await game.close();
      }
    }
    const [own, bare] = Object.values(times).map(median);
    print("Opening the page to the first frame", `${(own / bare).toFixed(2)} times: ${own.toFixed(0)} against ${bare.toFixed(0)} ms`);
  },

  size() {
    const [plain, packed] = [readFileSync(builtPage), gzipSync(readFileSync(builtPage))].map(({ length }) => (length / 1e6).toFixed(2));
    print("dist/threat.html", `${plain} MB, and ${packed} MB gzipped`);
  },

  async autosave(browser) {
    for (const [what, crowd, minutes] of [["a save just loaded", 120, 0], ["an hour's recording", 120, 60], ["ten times the crowd", 1200, 0]]) {
      const game = await ownFight(browser, crowd);
      for (let minute = 0; minute < minutes; minute++) await game.step(3600);
      const worst = await game.page.evaluate(slowestTickOfEachAutosave, 12);
      const { living, recording_bytes: recording } = await game.state();
      const held = `held ${living}, recording ${(recording / 1e6).toFixed(2)} MB`;
      print(`Autosave, ${what}`, `its slowest tick ${median(worst).toFixed(1)} ms, at most ${Math.max(...worst).toFixed(1)}; ${held}`);
      await game.close();
    }
  },

  async waits(browser) {
    for (const crowd of [120, 1200]) {
      const game = await ownFight(browser, crowd);
      await game.step(890);
      await game.press("Escape");
      await game.click("Saves and recordings");
      const recording = readFileSync(await game.download(() => game.click("Download recording")));
      const save = await game.page.evaluate(() => window.threat.save());
      await game.page.evaluate(noteLongestCall);
      const time = async (what, action) => {
        await game.page.evaluate(() => (window.longestCall = 0));
        await action();
        print(`${what}, ${crowd} bodies`, `${(await game.page.evaluate(() => window.longestCall)).toFixed(0)} ms`);
      };
      await time("Loading a save", () => game.drop({ "save.json": save }));
      await time("Reloading the tuning", () => game.drop({ "tuning.toml": readFileSync(join(root, "maps/entrance/tuning.toml")) }));
      await time("Opening a recording", () => game.drop({ "one.threatrec": recording }));
      await time("Seeking 14 s past a save", () => game.click("Timeline", 0.95));
      await game.close();
    }
  },

  /** Between the Entrance and a copy of it, by their gates. */
  async crossing(browser) {
    const [map, folder] = [readFileSync(join(root, "maps/entrance/map.tmx"), "utf8"), join(scratch, "twins")];
    mkdirSync(join(folder, "twin"), { recursive: true });
    for (const [place, to] of [[".", "twin"], ["twin", "entrance"]]) {
      writeFileSync(join(folder, place, "map.tmx"), map.replace('name="state" value="unbuilt"', `name="to" value="${to}"`));
      writeFileSync(join(folder, place, "tuning.toml"), "");
    }
    const game = await Game.open(browser, "?seed=26&invulnerable&at=116.4,14");
    await game.drop({ "twins.zip": execFileSync("zip", ["-qr", "-", "."], { cwd: folder }) });
    // The first key starts the sound, which is no part of a crossing.
    await game.press("x");
    await game.frames(30);
    await game.page.evaluate(noteLongestCall);
    const times = [];
    for (const zone of ["twin", "entrance", "twin", "entrance"]) {
      await game.page.evaluate(() => (window.longestCall = 0));
      await game.press("e");
      await game.until((state) => state.zone === zone, 10);
      times.push((await game.page.evaluate(() => window.longestCall)).toFixed(0));
    }
    print("The longest frame of each of four crossings", `${times.join(", ")} ms`);
    await game.close();
  },

  async memory(browser) {
    const game = await Game.open(browser, "?seed=24&bot=kite&invulnerable");
    const after = async (minutes) => {
      for (let part = 0; part < minutes; part++) await game.step(3600);
      const { recording_bytes: recording } = await game.state();
      return [await game.page.evaluate(() => wasm_memory.buffer.byteLength), recording].map((bytes) => bytes / 1e6);
    };
    const [[early, earlyRecording], [late, lateRecording]] = [await after(10), await after(110)];
    const ratio = (late - lateRecording) / (early - earlyRecording);
    print("Wasm memory, two hours against ten minutes", `${ratio.toFixed(2)} times: ${late.toFixed(1)} against ${early.toFixed(1)} MB, of which the recording is ${lateRecording.toFixed(1)} and ${earlyRecording.toFixed(1)}`);
    await game.close();
  },
};

if (!process.env.SKIP_BUILD) for (const args of [[], ["--bare"]]) execFileSync(join(root, "web/build.sh"), args, { stdio: "ignore" });
const browser = await launch();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(rows)) await rows[name](browser);
await browser.close();
