// The front page.

import { catalogue } from "../backend.js";
import { fill, h } from "../dom.js";

/** @type {import("../router.js").Page} */
export async function home(root) {
  const { games } = await catalogue();
  fill(
    root,
    games.map((game) => h("h2", {}, game.label)),
  );
}
