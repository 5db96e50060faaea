// The keys of the table, as "How to play" lists them.

import { h } from "../dom.js";
import { t } from "../i18n.js";

/** @import { Game } from "../types.js" */

/** @param {Game} game */
export function keys({ cards }) {
  const rows = [
    ["← →", t("Move the focus")],
    [t("Space"), cards ? t("Pick a card") : t("Make the move")],
    cards && ["Enter", t("Make the move")],
    cards && ["N", t("Next option")],
    cards && ["P", t("Pass, take or say done")],
    cards && ["Esc", t("Put the cards back")],
    ["H", t("Hint")],
    ["U", t("Undo")],
    cards && ["C", t("Counter")],
  ];
  const items = rows.map((row) => row && h("li", {}, h("kbd", {}, row[0]), row[1]));
  return h("ul", { class: "keys", "aria-label": t("Keys") }, items);
}
