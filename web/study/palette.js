// The pack laid out for tapping: a row for each suit or, where suits do not count, a card for each
// rank with the number that are left.

import { SUIT_SIGNS, cardImage, cardName, cardTile, partsOf } from "../board/card.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";

const SUITS = Object.keys(SUIT_SIGNS);
const MOST_COLUMNS = 9;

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
 * @param {HTMLElement[]} cells
 * @param {number} columns
 */
function moveFocus(event, cells, columns) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const step = /** @type {Record<string, number>} */ (steps)[event.key];
  if (!step) return;
  event.preventDefault();
  const next = cells.findIndex((cell) => cell === event.target) + step;
  cells[cells[next] instanceof HTMLButtonElement ? next : next + step]?.focus();
}

/**
 * The faces row by row, with null for a gap. A row of thirteen would make the keys too narrow for a
 * finger, so the ranks below six have two rows of their own.
 * @param {string[]} pack
 */
function layOut(pack) {
  const faces = [...new Set(pack)];
  if (faces.length < pack.length) return { faces, columns: Math.ceil(faces.length / 2) };
  const suits = SUITS.map((suit) => faces.filter((card) => partsOf(card).suit === suit));
  const high = suits.flatMap((cards) => cards.slice(-MOST_COLUMNS));
  const [a, b, c, d] = suits.map((cards) => cards.slice(0, -MOST_COLUMNS));
  const low = a.length ? [...a, null, ...b, ...c, null, ...d] : [];
  return { faces: [...high, ...low], columns: high.length / SUITS.length };
}

/**
 * @param {string[]} pack lowest first
 * @param {string[]} used those that cannot be picked again
 * @param {(card: string) => unknown} onPick
 * @param {string[]} [held] those to mark as lying in a hand or a pile; they can be picked
 */
export function palette(pack, used, onPick, held = []) {
  const { faces, columns } = layOut(pack);
  /** @type {HTMLElement[]} */
  const cells = faces.map((card, i) => {
    if (!card) return h("span");
    const left = copies(pack, card) - copies(used, card);
    const free = left > 0 || held.includes(card);
    const attributes = {
      type: "button",
      class: held.includes(card) && "held",
      "data-key": `pack-${card}`,
      "aria-label": cardName(card),
      "aria-disabled": !free && "true",
      tabindex: i ? -1 : 0,
      onclick: () => free && onPick(card),
      onfocus: () => cells.forEach((each, j) => (each.tabIndex = j === i ? 0 : -1)),
    };
    const count = !partsOf(card).suit && h("small", {}, Math.max(left, 0));
    return h("button", attributes, cardImage(card), cardTile(card), count);
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => moveFocus(event, cells, columns);
  const group = { role: "toolbar", "aria-label": t("The pack"), "--columns": columns, onkeydown };
  const look = classes("palette", { tall: faces.length > SUITS.length * MOST_COLUMNS });
  return h("div", { class: look, "data-repeats": true, ...group }, cells);
}
