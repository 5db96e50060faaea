// The list of a game's moves.

import { moveLabel } from "../board/words.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { shortName } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { State } from "../types.js" */

export function moveList() {
  return h("ol", { class: "replay-moves", "aria-label": t("Moves"), "data-repeats": true });
}

/**
 * @param {State} last the game's last position
 * @param {number} ply the move's number, from 1
 * @param {(seat: number) => string} nameOf
 * @param {() => unknown} onclick
 * @param {Child} [note]
 */
export function moveRow({ history, game }, ply, nameOf, onclick, note) {
  const move = history[ply - 1];
  const row = h(
    "button",
    { type: "button", tabindex: -1, onclick },
    h("span", { class: "muted" }, ply),
    h("bdi", { class: "replay-name" }, shortName(nameOf(move.seat))),
    moveLabel(move, game),
    note,
  );
  return h("li", { class: "replay-row" }, row);
}

/**
 * Makes one item of a list the current one, or none.
 * @param {HTMLElement} list
 * @param {Element | undefined} item
 */
export function markCurrent(list, item) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!item) return;
  item.setAttribute("aria-current", "step");
  // Only the list scrolls: scrollIntoView would take the verdict out of sight on a phone.
  const below = item.getBoundingClientRect().top - list.getBoundingClientRect().top;
  list.scrollTop += below - list.clientHeight / 2;
}
