// Makes docs/fight.png, the README's picture, from the built page.

import { join } from "node:path";
import { Game, launch, root } from "./support.mjs";

const browser = await launch();
const settings = { learnt: ["move", "home", "weapons", "stakes", "chest", "quick", "pack", "turn", "note"] };
const before = `localStorage.setItem("threat/settings.json", ${JSON.stringify(JSON.stringify(settings))})`;
const game = await Game.open(browser, "?seed=7&threat=6:00&at=44,14&aspect=16:9&bot=kite&invulnerable", { before });
// A moment with all three roles on screen. After a change of tuning, choose another.
await game.step(840);
for (let part = 0; part < 12; part++) await game.step(10);
await game.page.screenshot({ path: join(root, "docs/fight.png") });
await browser.close();
