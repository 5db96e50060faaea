// What the engine makes of a position: the expert's ranking of the moves, or the exact solution.

import { request } from "../backend.js";
import { moveLabel } from "../board/words.js";
import { attempt } from "../controls.js";
import { h } from "../dom.js";
import { percent, signed } from "../figures.js";
import { t } from "../i18n.js";
import { counterPanel } from "../room/counter.js";
import { explanationOf } from "../room/outlook.js";
import { choiceOf, drawLine, outcomeBadge, playerName } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { State } from "../types.js" */
/** @import { Counts } from "../room/odds.js" */
/** @import { Explanation } from "../room/outlook.js" */
/**
 * @typedef {{move: string, win: number | null, points: number | null,
 *   estimate: boolean}} RankedMove
 * @typedef {object} Look
 * @property {(seat: number) => string} [nameOf]
 * @property {(move: string) => unknown} [onBest]
 * @property {(line: string[], count: number) => unknown} [onLine] when a line's move is tapped
 */

const ADVISED_MOVES = 5;
const SOLVE_MS = 5000;

/**
 * @param {State} state
 * @param {{move: string, figures: Child[], words?: Child[]}[]} ranked
 * @param {(move: string) => unknown} onMove
 */
function ranking(state, ranked, onMove) {
  const rows = ranked.map(({ move, figures, words }) => {
    const onclick = () => attempt(() => onMove(move));
    const chip = moveLabel(choiceOf(state, move), state.game);
    return h("li", {}, h("button", { type: "button", onclick }, chip, figures), words);
  });
  return h("ol", { class: "advice-moves" }, rows);
}

/**
 * @param {RankedMove} ranked
 * @param {boolean} stakes whether there is a column of points
 */
function figuresOf({ win, points, estimate }, stakes) {
  if (win === null) return [];
  const rough = estimate ? "≈" : "";
  const average = points === null ? "" : rough + signed(points, 1);
  return [
    h("span", { class: "advice-bar", "--win": win }),
    h("b", { title: t("Win chance") }, rough + percent(win)),
    stakes && h("span", { class: "advice-points", title: t("Points on average") }, average),
  ];
}

/**
 * @param {string} record
 * @param {State} state the mover's
 * @param {(move: string) => unknown} onMove
 * @param {Look} look
 * @returns {Promise<Child[]>}
 */
export async function drawAdvice(record, state, onMove, { nameOf = playerName, onBest } = {}) {
  /** @type {{best: string, moves: RankedMove[], counter: Counts | null} & Explanation} */
  const advice = await request("analyse", { record, level: "expert", counter: true });
  const shown = advice.moves.slice(0, ADVISED_MOVES);
  const stakes = shown.some(({ points }) => points !== null);
  const ranked = shown.map((it, i) => ({
    move: it.move,
    figures: figuresOf(it, stakes),
    words: i ? [] : explanationOf(advice),
  }));
  const list = ranking(state, ranked, onMove);
  list.classList.toggle("with-points", stakes);
  const legend = h(
    "p",
    { class: "advice-legend" },
    h("span", {}, t("Win chance")),
    stakes && h("span", { class: "advice-points" }, t("Points")),
  );
  onBest?.(advice.best);
  return [
    h("div", {}, shown[0].win !== null && legend, list),
    counterPanel(advice.counter, state, { nameOf, move: advice.best }),
  ];
}

/**
 * @param {string} record
 * @param {State} state the mover's
 * @param {(move: string) => unknown} onMove
 * @param {Look} look
 * @returns {Promise<Child[]>}
 */
export async function drawSolution(
  record,
  state,
  onMove,
  { nameOf = playerName, onBest, onLine } = {},
) {
  /** @type {{value: string, moves: {move: string, value: string}[], line: string[]}} */
  const { value, moves, line } = await request("solve", { record, ms: SOLVE_MS });
  const verdicts = new Map([
    ["win", t("The side to move wins by force.")],
    ["draw", t("It is a draw with best play.")],
    ["loss", t("The side to move loses against best play.")],
  ]);
  const ranked = moves.map(({ move, value }) => ({ move, figures: [outcomeBadge(value)] }));
  const onPick = onLine && ((/** @type {number} */ count) => onLine(line, count));
  if (line.length) onBest?.(line[0]);
  return [
    h("p", {}, verdicts.get(value) ?? t("The position is too large to solve in the time allowed.")),
    ranking(state, ranked, onMove),
    line.length > 0 && h("p", { class: "muted study-note" }, t("Best play")),
    line.length > 0 && (await drawLine(record, line, { nameOf, onPick })),
  ];
}
