// What a game of Dou Dizhu is played for: on the table, beside each seat, and in the result.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { cardImage, cardTile, shownTile } from "./card.js";
import { withSuits } from "./suits.js";

/** @import { DoudizhuState } from "../types.js" */

const KITTY_SIZE = 3;

/**
 * The cards that the peasant need not play; while a duel is being bid, if nobody robs again.
 * @param {DoudizhuState} state
 */
function handicapOf({ landlord, seats, stake, handicap }) {
  return !landlord && seats === 2 ? Math.max(stake - 1, 0) : handicap;
}

/** @param {DoudizhuState} state */
export function stakes(state) {
  const { kitty, landlord, stake, base, wild } = state;
  const multiplier = (state.multiplier * stake) / base;
  const backs = landlord ? [] : Array.from({ length: KITTY_SIZE }, () => cardImage(null));
  const cards = kitty.length
    ? withSuits(kitty.toReversed(), state.suits.kitty).map(cardTile)
    : backs;
  const label = { role: "group", "aria-label": t("Kitty"), title: t("Kitty") };
  const handicap = handicapOf(state);
  return h(
    "div",
    { class: "stakes" },
    h("div", { class: "kitty", "data-place": "deck", ...label }, cards),
    stake > 0 &&
      h("p", {}, t("Stake {n}", { n: base }), multiplier > 1 && h("b", {}, ` ×${multiplier}`)),
    wild && h("p", { class: "wild-rank" }, t("Wild"), " ", shownTile({ card: wild, wild: true })),
    handicap > 0 && h("p", { class: "handicap" }, t("Handicap {n}", { n: handicap })),
  );
}

/**
 * The terms on which one seat plays.
 * @param {DoudizhuState} state
 * @param {number} seat
 */
export function termsOf({ factors, shown, handicap, landlord, hand_sizes, turn }, seat) {
  const toGo = hand_sizes[seat - 1] - handicap;
  return [
    factors[seat - 1] > 1 && `×${factors[seat - 1]}`,
    shown[seat - 1] > 0 && t("Open hand"),
    handicap > 0 && seat !== landlord && turn !== null && t("{n} to go", { n: toGo }),
  ].filter((term) => term !== false);
}
