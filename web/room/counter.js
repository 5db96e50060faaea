// The card counter: the cards that are still in other hands or have not been seen, and the odds.

import { SUIT_SIGNS, cardTile, partsOf, shownName, shownTile } from "../board/card.js";
import { fill, h } from "../dom.js";
import { labelled, t } from "../i18n.js";
import { gameName, optionsOf } from "../spec.js";
import { load, save } from "../storage.js";
import { beatenOf, planOf, threatsOf } from "./odds.js";

/** @import { Counts, State } from "./odds.js" */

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
    const look = { class: count ? null : "none", "aria-label": labelled(shownName(shown), count) };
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
 * @param {State} state
 */
function cardsOut(out, state) {
  const title = state.aside
    ? t("Cards still out, {n} of them aside", { n: state.aside })
    : t("Cards still out");
  const suited = gameName(state.game ?? "") === "durak";
  return [h("h2", {}, title), suited ? bySuit(out) : byRank(out, state)];
}

/** The counter of one position. Its line about a move follows the cards that are picked. */
export class Counter {
  #beaten = h("p", { class: "counter-beaten" });

  /**
   * @param {Counts} counts
   * @param {State} state
   * @param {(seat: number) => string} nameOf
   */
  constructor(counts, state, nameOf) {
    this.counts = counts;
    this.state = state;
    const basis = counts.weighed
      ? t("The chances weigh how the others have played.")
      : t("The chances take the unseen cards to lie at random.");
    const lines = [threatsOf(counts, state, nameOf), this.#beaten, planOf(counts.plan)];
    const note = h("p", { class: "counter-basis" }, basis);
    this.children = [
      ...cardsOut(counts.out, state),
      h("div", { class: "counter-odds", title: basis }, ...lines, note),
    ];
    this.showMove(null);
  }

  /** @param {string | null} move */
  showMove(move) {
    fill(this.#beaten, beatenOf(this.counts, this.state, move));
  }
}

/**
 * The counter for a page of study, folded away until it is opened.
 * @param {Counts | null} counts
 * @param {State} state
 * @param {{nameOf: (seat: number) => string, move: string | null}} look `move` is the advised one
 */
export function counterPanel(counts, state, { nameOf, move }) {
  if (!counts) return null;
  const counter = new Counter(counts, state, nameOf);
  counter.showMove(move);
  const ontoggle = () => save("counter", panel.open);
  /** @type {HTMLDetailsElement} */
  const panel = h(
    "details",
    { class: "counter-panel", open: load("counter", false), ontoggle },
    h("summary", {}, t("Counter")),
    h("div", { class: "counter" }, counter.children),
  );
  const follow = (/** @type {Event} */ event) => {
    if (panel.isConnected) counter.showMove(/** @type {CustomEvent} */ (event).detail ?? move);
    else document.removeEventListener("pick", follow);
  };
  document.addEventListener("pick", follow);
  return panel;
}
