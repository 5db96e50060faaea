// What a review says: of one choice, and of the whole game.

import { button, capitalised } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choiceOf, moveChip, percent } from "./parts.js";

/** @import { MadeMove, State } from "../types.js" */

const SLIGHT_LOSS = 0.05; // a larger one has no mark only while it is in doubt

/** @typedef {"inaccuracy" | "mistake" | "blunder"} Mark */
/**
 * @typedef {object} Verdict
 * @property {number} ply
 * @property {string} move
 * @property {string} best
 * @property {number | null} win
 * @property {number} loss
 * @property {Mark | null} mark
 * @property {string[] | null} line
 * @property {string | null} reason
 * @property {string | null} fault
 */
/**
 * @typedef {object} Review
 * @property {Verdict[]} moves
 * @property {number | null} turning_point
 * @property {{choices: number, best: number, inaccuracies: number, mistakes: number,
 *   blunders: number, mean_loss: number, skipped: number, hurried: boolean}} summary
 */

/** @param {Verdict} verdict */
export function chanceAfter({ win, loss }) {
  return win === null ? null : Math.max(0, Math.min(win - loss, 1));
}

/** @param {Verdict} verdict */
export function gradeOf({ move, best, mark, loss }) {
  if (move === best) return t("Best move");
  if (!mark) return loss < SLIGHT_LOSS ? t("Good move") : t("Unclear");
  return { inaccuracy: t("Inaccuracy"), mistake: t("Mistake"), blunder: t("Blunder") }[mark];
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
 * The move that was made, and the best one if that is another.
 * @param {Verdict} verdict
 * @param {MadeMove} made
 * @param {State} state before the move
 */
export function drawVerdict(verdict, made, state) {
  const { move, best, win, reason, fault } = verdict;
  /** @type {(label: string, chip: Node, chance: number | null, why: string | null) => Node} */
  const row = (label, chip, chance, why) =>
    h(
      "div",
      { class: "verdict-row" },
      h("span", { class: "muted" }, label),
      chip,
      h("b", { title: t("Win chance") }, chance !== null && percent(chance)),
      why && h("p", {}, capitalised(why)),
    );
  return [
    row(t("Played"), moveChip(made), chanceAfter(verdict), move === best ? reason : fault),
    move !== best && row(t("Best"), moveChip(choiceOf(state, best)), win, reason),
  ];
}

/**
 * @param {Review} review
 * @param {(ply: number) => unknown} go
 */
export function drawSummary({ moves, summary, turning_point }, go) {
  /** @type {(look: string, label: string, figure: string | number) => Node} */
  const count = (look, label, figure) =>
    h("div", { class: figure ? look : "" }, h("dt", {}, label), h("dd", {}, figure));
  const turning = moves.find(({ ply }) => ply === turning_point);
  return [
    h(
      "dl",
      { class: "study-counts" },
      count("best", t("Best moves"), `${summary.best}/${summary.choices}`),
      count("inaccuracy", t("Inaccuracies"), summary.inaccuracies),
      count("mistake", t("Mistakes"), summary.mistakes),
      count("blunder", t("Blunders"), summary.blunders),
    ),
    turning && button(turningText(turning), () => go(turning.ply - 1), { look: "small" }),
    h(
      "p",
      { class: "muted study-note" },
      t("Win chance lost per choice: {loss}%.", { loss: (summary.mean_loss * 100).toFixed(1) }),
      summary.skipped > 0 && ` ${t("Moves not judged: {count}.", { count: summary.skipped })}`,
      summary.hurried && ` ${t("Time ran out, so some marks may be missing.")}`,
    ),
  ];
}

/** @param {Verdict} verdict */
function turningText(verdict) {
  const [before, after] = [verdict.win, chanceAfter(verdict)].map((win) => percent(win ?? 0));
  return t("Turning point: move {ply}, {before} → {after}", { ply: verdict.ply, before, after });
}
