// The player's own page: the nickname, the ratings and the devices.

import { catalogue, request } from "../backend.js";
import { field } from "../controls.js";
import { fill, h } from "../dom.js";
import { language, t } from "../i18n.js";
import { href } from "../router.js";
import { gameOf } from "../spec.js";
import { heading, linkButton, section } from "../study/parts.js";
import { devicesPanel } from "./devices.js";
import { nicknameInput } from "./nickname.js";

/** @import { Rating } from "../types.js" */

async function ratingsPanel() {
  const offer = await catalogue();
  /** @type {{ratings: Rating[]}} */
  const { ratings } = await request("ratings");
  const rows = ratings.map(({ game, points, games }) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: "who" },
        h("b", {}, gameOf(offer, game)?.label),
        h("small", {}, t("Games: {n}", { n: games })),
      ),
      h("b", {}, points.toLocaleString(language())),
    ),
  );
  return section(
    t("Ratings"),
    rows.length > 0 && h("ul", { class: "seats" }, rows),
    h(
      "p",
      { class: "muted" },
      t(
        "You start at 1,000, level with a novice bot. " +
          "Games with a hint, an undo or open cards are not rated.",
      ),
    ),
    linkButton(t("Past games"), href("games")),
  );
}

/** @type {import("../router.js").Page} */
export async function player(root) {
  const panels = await Promise.all([ratingsPanel(), devicesPanel()]);
  const name = h("div", { class: "panel" }, field(t("Your nickname"), nicknameInput()));
  fill(root, h("div", { class: "profile stack" }, heading(t("Your player")), name, panels));
}
