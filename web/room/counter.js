// The card counter: the cards that are still in other hands or have not been seen.

import { SUIT_SIGNS, cardName, cardTile, partsOf } from "../board/card.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const RANKS_FROM_TOP = [..."RB2AKQJT9876543"];

/** @param {string[]} cards bare ranks */
function byRank(cards) {
  const cells = RANKS_FROM_TOP.map((rank) => {
    const count = cards.filter((card) => card === rank).length;
    const look = { class: count ? null : "none", "aria-label": `${cardName(rank)}: ${count}` };
    return h("li", look, cardTile(rank), h("b", {}, count));
  });
  return h("ul", { class: "ranks" }, cells);
}

/** @param {string[]} cards */
function bySuit(cards) {
  const rows = Object.keys(SUIT_SIGNS)
    .map((suit) => cards.filter((card) => partsOf(card).suit === suit))
    .filter((row) => row.length);
  return h(
    "ul",
    { class: "suits" },
    rows.map((row) => h("li", {}, row.map(cardTile))),
  );
}

/** @param {string[]} out */
export function counterOf(out) {
  const suited = out.some((card) => partsOf(card).suit);
  return [h("h2", {}, t("Cards still out")), suited ? bySuit(out) : byRank(out)];
}
