// The lines that show why a move was marked: it and the better one, played out in the same deal.

import { fill, h } from "../dom.js";
import { percent } from "../figures.js";
import { t } from "../i18n.js";
import { lineOf, withLine } from "./parts.js";
import { lastState } from "./replay.js";

/** @import { State } from "../types.js" */
/** @import { Shown, Verdict } from "./reviews.js" */

/**
 * @typedef {object} ShownLine
 * @property {string} record with the line's moves
 * @property {State} last
 * @property {number} first the ply at which it leaves the game
 * @property {string} caption for the board
 * @property {HTMLElement} list
 */

/** @param {Shown} shown */
function noteOn({ exact, share, deals }) {
  if (exact) return t("The cards could only lie this way.");
  return t(
    "This is a likely deal, not the real one. The move played goes like this in " +
      "{share} of {deals} deals that fit what the player saw.",
    { share: percent(share), deals },
  );
}

/**
 * Both lines, with a note on their deal. A tap on a move calls `onPick` with the ply after it.
 * @param {Verdict} verdict
 * @param {Shown} shown its
 * @param {(seat: number) => string} nameOf
 * @param {(line: ShownLine, ply: number) => unknown} onPick
 */
export async function drawShown(verdict, shown, nameOf, onPick) {
  /** @type {(label: string, look: string, moves: string[]) => Promise<Node | null>} */
  async function draw(label, look, moves) {
    if (!moves.length) return null;
    const record = withLine(shown.record, moves);
    const last = await lastState(record);
    const first = last.ply - moves.length;
    const caption = shown.exact ? label : t("A likely deal, not the real one");
    const pick = (/** @type {number} */ count) =>
      onPick({ record, last, first, caption, list }, first + count);
    /** @type {HTMLElement} */
    const list = lineOf(last.history.slice(first), {
      game: last.game,
      nameOf,
      label,
      onPick: pick,
    });
    return h("div", { class: `shown-line ${look}` }, h("h3", {}, label), list);
  }
  const element = h("div", { class: "study-section" });
  const lines = await Promise.all([
    draw(t("After the move played"), "tried", shown.line),
    draw(t("After the best move"), "suggested", (shown.exact && verdict.line) || shown.better),
  ]);
  fill(element, lines, h("p", { class: "muted study-note" }, noteOn(shown)));
  return element;
}
