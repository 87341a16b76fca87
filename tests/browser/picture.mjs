// Makes docs/fight.png, the README's picture, from the built page.

import { join } from "node:path";
import { Game, launch, root } from "./support.mjs";

const browser = await launch();
const settings = { learnt: ["move", "home", "weapons", "stakes", "chest", "quick", "pack", "turn", "note"] };
const before = `localStorage.setItem("threat/settings.json", ${JSON.stringify(JSON.stringify(settings))})`;
const gear = ["arc_welder", "flare_launcher", "cutting_drones", "suit_plating"].map((item) => `&give=${item}`).join("");
const query = `?seed=7&bot=expert&enter=baggage&invulnerable&threat=4:10&at=41,20&aspect=16:9&set=astronaut.starting_weapons=["scattergun"]${gear}`;
const game = await Game.open(browser, query, { before });
// A moment with all five roles and a rush on screen. After a change of tuning, choose another.
await game.step(1160);
for (let part = 0; part < 12; part++) await game.step(10);
await game.page.screenshot({ path: join(root, "docs/fight.png") });
await browser.close();
