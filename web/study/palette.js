// The pack laid out for tapping: a row for each suit or, where suits do not count, a card for each
// rank with the number that are left.

import { SUIT_SIGNS, cardImage, cardName, cardTile, partsOf } from "../board/card.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

const SUITS = Object.keys(SUIT_SIGNS);

/**
 * @param {string[]} cards
 * @param {string} card
 */
function copies(cards, card) {
  return cards.filter((each) => each === card).length;
}

/**
 * The arrow keys move among the cards, so that Tab need stop only once.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} cards
 * @param {number} columns
 */
function moveFocus(event, cards, columns) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const step = /** @type {Record<string, number>} */ (steps)[event.key];
  if (!step) return;
  event.preventDefault();
  cards[cards.findIndex((card) => card === event.target) + step]?.focus();
}

/**
 * @param {string[]} pack lowest first
 * @param {string[]} used those that cannot be picked again
 * @param {(card: string) => unknown} onPick
 */
export function palette(pack, used, onPick) {
  const suitOf = (/** @type {string} */ card) => SUITS.indexOf(partsOf(card).suit);
  const faces = [...new Set(pack)].sort((a, b) => suitOf(a) - suitOf(b));
  const suited = faces.length === pack.length;
  const columns = Math.ceil(faces.length / (suited ? SUITS.length : 2));
  /** @type {HTMLElement[]} */
  const cards = faces.map((card, i) => {
    const left = copies(pack, card) - copies(used, card);
    const attributes = {
      type: "button",
      "data-key": `pack-${card}`,
      "aria-label": cardName(card),
      "aria-disabled": left <= 0 && "true",
      tabindex: i ? -1 : 0,
      onclick: () => left > 0 && onPick(card),
      onfocus: () => cards.forEach((each, j) => (each.tabIndex = j === i ? 0 : -1)),
    };
    return h(
      "button",
      attributes,
      cardImage(card),
      cardTile(card),
      !suited && h("small", {}, Math.max(left, 0)),
    );
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => moveFocus(event, cards, columns);
  const group = { role: "toolbar", "aria-label": t("The pack"), "--columns": columns, onkeydown };
  return h("div", { class: "palette", ...group }, cards);
}
