// What a review says of one choice.

import { withTiles } from "../board/card.js";
import { moveLabel } from "../board/words.js";
import { capitalised } from "../controls.js";
import { h } from "../dom.js";
import { percent, signed } from "../figures.js";
import { t } from "../i18n.js";
import { choiceOf } from "./parts.js";

/** @import { MadeMove, Move, State } from "../types.js" */
/** @import { Verdict } from "./reviews.js" */

const SLIGHT_LOSS = 0.05; // a larger one has no mark only while it is in doubt

/** @param {Verdict} verdict */
export function chanceAfter({ win, loss }) {
  return win === null ? null : Math.max(0, Math.min(win - loss, 1));
}

/** @param {Verdict} verdict */
export function isGood({ mark, loss }) {
  return !mark && loss < SLIGHT_LOSS;
}

/** @param {string} mark */
export function markName(mark) {
  return { inaccuracy: t("Inaccuracy"), mistake: t("Mistake"), blunder: t("Blunder") }[mark] ?? "";
}

/** @param {Verdict} verdict */
export function gradeOf(verdict) {
  if (verdict.move === verdict.best) return t("Best move");
  if (verdict.mark) return markName(verdict.mark);
  return isGood(verdict) ? t("Good move") : t("Unclear");
}

/** @param {Verdict} verdict */
export function gradeBadge(verdict) {
  const look = verdict.mark ?? (isGood(verdict) ? "best" : "");
  return h("span", { class: `study-badge ${look}` }, gradeOf(verdict));
}

/**
 * A sign for the list of moves.
 * @param {Verdict} verdict
 */
export function gradeSign(verdict) {
  const { move, best, mark } = verdict;
  const sign = mark
    ? { inaccuracy: "?!", mistake: "?", blunder: "??" }[mark]
    : move === best && "✓";
  const look = { class: `study-badge ${mark ?? "best"}`, role: "img" };
  return sign && h("span", { ...look, "aria-label": gradeOf(verdict) }, sign);
}

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {"tried" | "suggested"} look that of its mark on the board
 * @property {Move} move
 * @property {number | null} win
 * @property {number | null} points
 */

/**
 * @param {string} label
 * @param {Move} move
 * @param {Verdict} verdict
 * @returns {Row} the figures of the move that was judged
 */
export function playedRow(label, move, verdict) {
  const { points, points_loss } = verdict;
  const left = points === null ? null : points - (points_loss ?? 0);
  return {
    label,
    look: verdict.move === verdict.best ? "suggested" : "tried",
    move,
    win: chanceAfter(verdict),
    points: left,
  };
}

/**
 * @param {Verdict} verdict
 * @param {State} state before the move
 * @returns {Row}
 */
export function bestRow({ best, win, points }, state) {
  return { label: t("Best"), look: "suggested", move: choiceOf(state, best), win, points };
}

/**
 * Moves with their figures, under the names of those.
 * @param {Row[]} rows
 * @param {string} game
 * @param {Verdict["costs"]} [costs] the column that tells why a move is marked
 */
export function comparison(rows, game, costs) {
  const staked = rows.some(({ points }) => points !== null);
  /** @type {(column: string, figure: string) => Node} */
  const cell = (column, figure) => h("td", { class: costs && costs !== column && "muted" }, figure);
  const rated = rows.some(({ win }) => win !== null);
  const names = [rated && t("Win chance"), staked && t("Points")].filter(Boolean).join(" · ");
  const body = rows.map(({ label, look, move, win, points }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", class: look }, label),
      h("td", { class: "verdict-move" }, moveLabel(move, game)),
      cell("win", win === null ? "" : percent(win)),
      staked && cell("points", points === null ? "" : signed(points, 1)),
    ),
  );
  return h("table", { class: "verdict-moves" }, h("caption", {}, names), h("tbody", {}, body));
}

/**
 * @param {string | null} label
 * @param {string} look
 * @param {string[]} sentences
 */
function remark(label, look, sentences) {
  const text = withTiles(sentences.map(capitalised).join(" "));
  const tag = label && h("b", {}, label);
  return sentences.length > 0 && h("p", { class: `verdict-why ${look}` }, tag, text);
}

/**
 * What is wrong with a marked move: the facts that hold in every deal, which say so
 * themselves, and then the likely ones.
 * @param {Verdict} verdict
 */
export function faultsOf({ why }) {
  const said = (/** @type {boolean} */ wanted) =>
    (why ?? []).filter(({ certain }) => certain === wanted).map(({ text }) => text);
  return [remark(null, "certain", said(true)), remark(t("Likely"), "likely", said(false))];
}

/** @param {Verdict} verdict */
export function meritOf({ reason }) {
  return remark(t("Why it is best"), "suggested", reason ? [reason] : []);
}

/**
 * The move that was made, the best one if that is another, and why.
 * @param {Verdict} verdict
 * @param {MadeMove} made
 * @param {State} state before the move
 */
export function drawVerdict(verdict, made, state) {
  const rows = [playedRow(t("Played"), made, verdict)];
  if (verdict.move !== verdict.best) rows.push(bestRow(verdict, state));
  return [comparison(rows, state.game, verdict.costs), ...faultsOf(verdict), meritOf(verdict)];
}
