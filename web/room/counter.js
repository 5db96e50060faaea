// The card counter: the cards that are still in other hands or have not been seen.

import { SUIT_SIGNS, cardTile, partsOf, shownName, shownTile } from "../board/card.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { optionsOf } from "../spec.js";

/** @typedef {Partial<import("../types.js").DoudizhuState>} State */

const RANKS_FROM_TOP = [..."RB2AKQJT9876543"];

/**
 * @param {string[]} cards bare ranks
 * @param {State} state
 */
function byRank(cards, { game = "", wild }) {
  const ranks = optionsOf(game).duel === "on" ? RANKS_FROM_TOP.slice(0, -2) : RANKS_FROM_TOP;
  const cells = ranks.map((rank) => {
    const shown = { card: rank, wild: rank === wild };
    const count = cards.filter((card) => card === rank).length;
    const look = { class: count ? null : "none", "aria-label": `${shownName(shown)}: ${count}` };
    return h("li", look, shownTile(shown), h("b", {}, count));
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

/**
 * @param {string[]} out
 * @param {State | null} [state]
 */
export function counterOf(out, state) {
  const suited = out.some((card) => partsOf(card).suit);
  const title = state?.aside
    ? t("Cards still out, {n} of them aside", { n: state.aside })
    : t("Cards still out");
  return [h("h2", {}, title), suited ? bySuit(out) : byRank(out, state ?? {})];
}
