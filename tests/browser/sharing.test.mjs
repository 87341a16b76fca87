// Wherever the page is put, and whatever goes wrong there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "node:test";
import { Game, builtPage, native, root, useBrowser } from "./support.mjs";

const browser = useBrowser();
const html = readFileSync(builtPage, "utf8");

test("it runs from a static host under a sub-path, and in a sandboxed iframe, asking for nothing else", async () => {
  const host = `<body style="margin:0;height:3000px"><iframe src="games/threat/index.html?v=12" sandbox="allow-scripts allow-downloads" width=800 height=450></iframe>`;
  const server = createServer((request, response) => {
    response.setHeader("content-type", "text/html");
    response.end(request.url === "/" ? `<link rel=icon href="data:,">${host}` : html);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  try {
    for (const path of ["/games/threat/index.html", "/"]) {
      const game = new Game(await browser().newPage());
      const requests = [];
      game.page.on("request", (request) => requests.push(request.url().replace(origin, "")));
      await game.page.goto(origin + path);
      game.frame = game.page.frames().at(-1);
      await game.ready();
      if ((await game.step(0)).screen === "dialog") await game.click("Play on without saving");
      else await game.page.mouse.click(100, 100);
      await game.frames(3);
      assert.equal((await game.hold("ArrowRight", 200)).room, "Promenade");
      await game.press("ArrowDown", "Space", "End", "Escape");
      await game.click("Saves and recordings");
      assert.ok(statSync(await game.download(() => game.click("Export save"))).size > 1000);
      assert.equal(await game.page.evaluate(() => scrollY), 0);
      assert.deepEqual(requests, path === "/" ? ["/", "/games/threat/index.html?v=12"] : [path]);
      await game.finish();
    }
  } finally {
    server.close();
  }
});

test("the page is under 1.5 MB as a host sends it, shows its version and commit, carries its notices, and is the zip's index.html", async () => {
  assert.ok(gzipSync(readFileSync(builtPage)).length < 1.5e6);
  assert.match(html, /UBUNTU FONT LICENCE[^]*macroquad \(MIT/);
  assert.equal(execFileSync("unzip", ["-p", join(root, "dist/threat.zip"), "index.html"], { encoding: "utf8", maxBuffer: 1e7 }), html);
  const game = await Game.open(browser());
  assert.match((await game.state()).build, /Threat \d+\.\d+\.\d+ \([0-9a-f]{7}\)/);
  await game.finish();
});

test("with no WebGL it says so", async () => {
  const game = await Game.open(browser(), "", { before: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  assert.match(await game.page.getByRole("alert").textContent(), /no WebGL/);
  await game.finish();
});

const DISASTERS = [
  ["a lost WebGL context", () => document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext(), /context was lost/],
  ["a panic", () => void setTimeout(window.threat.crash), /crashed.*a crash was asked for/s],
];

for (const [what, strike, message] of DISASTERS) {
  test(`after ${what} it says so, and still offers the save and the recording`, async () => {
    const game = await Game.open(browser());
    await game.step(0);
    await game.press("Space");
    await game.hold("d", 300);
    await game.press("Escape");
    const hash = await game.hash();
    await game.page.evaluate(strike);
    assert.match(await game.page.getByRole("alert").textContent(), message);
    const offered = (name) => game.download(() => game.page.getByRole("button", { name }).click());
    assert.equal(JSON.parse(native("sim", "--load", await offered("last save"), "--seconds", "0", "--json")).hash, hash);
    assert.match(native("replay", await offered("recording"), "--verify"), /all 306 ticks match/);
    await game.reload();
    assert.equal(await game.hash(), hash);
    await game.close();
  });
}
