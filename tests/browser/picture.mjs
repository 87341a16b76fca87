// Makes docs/fight.png, the README's picture, from the built page.

import { join } from "node:path";
import { Game, launch, root } from "./support.mjs";

const browser = await launch();
const settings = { learnt: ["move", "home", "weapons", "chest", "quick", "pack", "turn", "note"] };
const before = `localStorage.setItem("threat/settings.json", ${JSON.stringify(JSON.stringify(settings))})`;
const game = await Game.open(browser, "?seed=12&threat=6:00&at=44,14&bot=kite&invulnerable", { before });
await game.step(0);
// The first moment at which a mixed crowd is on screen, well inside the hall.
const isWorthIt = ({ on_screen: crowd, at, threat }) => crowd > 32 && threat % 180 < 66 && Math.abs(at[1] - 14) < 4.5 && at[0] > 31 && at[0] < 77;
for (let state = await game.state(); !isWorthIt(state); state = await game.step(20)) {
  if (state.tick > 60_000) throw new Error("this seed never makes a good picture; try another");
}
await game.page.screenshot({ path: join(root, "docs/fight.png") });
await browser.close();
