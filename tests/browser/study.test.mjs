// A blind study, from two saved builds to its verdict.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { builtPage, Game, native, scratch, useBrowser } from "./support.mjs";

const browser = useBrowser();
const TELLING = /gentle|brutal/i;
const builds = {};

before(() => {
  for (const [label, damage] of [["gentle", 1], ["brutal", 4]]) {
    builds[label] = join(scratch, `${label}.html`);
    const settings = [`zone.baseline.damage=${damage}`, `zone.title="The ${label} port"`].flatMap((setting) => ["--set", setting]);
    native("page", "--base", builtPage, ...(label === "gentle" ? settings.slice(0, 2) : settings), "--label", label, "-o", builds[label]);
  }
});

/** Walks into the crowd and stands there, then rates the run. Returns the health that was left. */
async function playRun(game, seen, during = async () => {}) {
  const look = async () => seen.push(JSON.stringify(await game.state()), await game.page.title());
  await game.step(0);
  await look();
  await game.click("Start");
  await game.step(300);
  assert.equal((await game.press("t", "o")).screen, "playing");
  await game.press("Escape");
  await look();
  await game.press("Escape");
  await during();
  const { hp } = await game.step(3000);
  await game.until((state) => state.screen === "study_questions");
  await look();
  await game.click("3");
  await game.click("Next");
  return hp;
}

test("five players who prefer the run that hurt less choose the gentle build, and see nothing that names it", async () => {
  const file = join(scratch, "study.html");
  native("study", builds.gentle, builds.brutal, "--ask", "Was it fun?", "--at", "40,12", "--unarmed", "--set", "astronaut.hp=2000", "--seconds", "20", "-o", file);
  const [returned, seen] = [{}, [readFileSync(file, "utf8").replace(/[A-Za-z0-9+/]{80,}/g, "")]];
  for (let player = 0; player < 5; player++) {
    const game = await Game.open(browser(), "?invulnerable&set=director.cap=1", { file });
    const reload = async () => {
      const before = await game.hash();
      await game.reload();
      await game.step(0);
      assert.equal(await game.hash(), before);
      await game.press("Escape");
    };
    const health = [await playRun(game, seen), await playRun(game, seen, player === 0 ? reload : undefined)];
    assert.notEqual(health[0], health[1]);
    if (player === 1) await game.reload();
    await game.click(health[0] > health[1] ? "Run 1" : "Run 2");
    await game.click("Why?");
    await game.page.keyboard.insertText(`<b>Reason ${player}`);
    await game.click("Finish");
    const answers = await game.download(() => game.click("Download"));
    returned[basename(answers)] = readFileSync(answers);
    assert.match(native("replay", answers, "--verify"), /ticks match/);
    await game.finish();
  }
  assert.equal(Object.keys(returned).length, 5);
  assert.deepEqual([...seen, ...Object.keys(returned)].filter((text) => TELLING.test(text)), []);

  const owner = await Game.open(browser());
  await owner.page.goto(pathToFileURL(await owner.download(() => owner.drop(returned))).href);
  const findings = await owner.page.textContent("#findings");
  assert.match(findings, /5 of 5 preferred “gentle”.*not yet sure.*about 1 more player/);
  assert.equal(await owner.page.getByRole("cell", { name: /^<b>Reason \d$/ }).count(), 5);
  await owner.finish();
});

test("two builds dropped on the page make a study, which leaves the player's own game alone", async () => {
  const owner = await Game.open(browser());
  await owner.step(0);
  await owner.press("Space");
  await owner.hold("d", 100);
  const own = await owner.hash();
  assert.equal((await owner.drop({ "a.html": readFileSync(builds.gentle), "b.html": readFileSync(builds.brutal) })).screen, "new_study");
  const file = await owner.download(() => owner.click("Download"));
  assert.doesNotMatch(basename(file), TELLING);
  const context = owner.page.context();
  await owner.page.close();

  const study = await Game.open(browser(), "", { file, context });
  await study.step(0);
  assert.equal((await study.state()).screen, "study_ready");
  await study.click("Start");
  await study.hold("s", 700);
  await study.page.close();
  const again = await Game.open(browser(), "", { context });
  assert.equal(await again.hash(), own);
  await again.finish();
});

test("a second tab goes on from the first, and replaces nothing", async () => {
  const file = join(scratch, "tabs.html");
  native("study", builds.gentle, builds.brutal, "--ask", "Was it fun?", "--seconds", "5", "-o", file);
  const first = await Game.open(browser(), "", { file });
  const second = await Game.open(browser(), "", { file, context: first.page.context() });
  await first.page.bringToFront();
  await first.step(0);
  await first.click("Start");
  await first.hold("d", 300);
  await first.click("5");
  await first.click("Next");
  await first.page.close();
  await second.until((state) => state.notices.some((notice) => notice.includes("your other tab")));
  await second.step(0);
  await second.click("Start");
  await second.step(300);
  await second.click("1");
  assert.equal((await second.click("Next")).screen, "study_preference");
  await second.finish();
});
