// What the engine makes of a position: the expert's ranking of the moves, or the exact solution.

import { request } from "../backend.js";
import { attempt, capitalised } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choiceOf, drawLine, moveChip, outcomeBadge, percent } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { State } from "../types.js" */
/** @typedef {{move: string, win: number | null, estimate: boolean}} RankedMove */

const ADVISED_MOVES = 5;
const SOLVE_MS = 5000;

/**
 * @param {State} state
 * @param {{move: string, figures: Child[]}[]} ranked
 * @param {(move: string) => unknown} onMove
 */
function ranking(state, ranked, onMove) {
  const rows = ranked.map(({ move, figures }) => {
    const onclick = () => attempt(() => onMove(move));
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, moveChip(choiceOf(state, move)), figures),
    );
  });
  return h("ol", { class: "advice-moves" }, rows);
}

/**
 * @param {string} record
 * @param {State} state the mover's
 * @param {(move: string) => unknown} onMove
 * @returns {Promise<Child[]>}
 */
export async function drawAdvice(record, state, onMove) {
  /** @type {{moves: RankedMove[], reason: string | null}} */
  const { moves, reason } = await request("analyse", { record, level: "expert" });
  const ranked = moves.slice(0, ADVISED_MOVES).map(({ move, win, estimate }) => ({
    move,
    figures:
      win === null
        ? []
        : [
            h("span", { class: "advice-bar", "--win": win }),
            h("b", { title: t("Win chance") }, estimate ? `≈${percent(win)}` : percent(win)),
          ],
  }));
  return [ranking(state, ranked, onMove), reason && h("p", {}, capitalised(reason))];
}

/**
 * @param {string} record
 * @param {State} state the mover's
 * @param {(move: string) => unknown} onMove
 * @returns {Promise<Child[]>}
 */
export async function drawSolution(record, state, onMove) {
  /** @type {{value: string, moves: {move: string, value: string}[], line: string[]}} */
  const { value, moves, line } = await request("solve", { record, ms: SOLVE_MS });
  const verdicts = new Map([
    ["win", t("The side to move wins by force.")],
    ["draw", t("It is a draw with best play.")],
    ["loss", t("The side to move loses against best play.")],
  ]);
  const ranked = moves.map(({ move, value }) => ({ move, figures: [outcomeBadge(value)] }));
  return [
    h("p", {}, verdicts.get(value) ?? t("The position is too large to solve in the time allowed.")),
    ranking(state, ranked, onMove),
    line.length > 0 && h("p", { class: "muted study-note" }, t("Best play")),
    line.length > 0 && (await drawLine(record, line)),
  ];
}
