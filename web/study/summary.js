// What a review says of a whole game, and how results divide into luck and play.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { percent, signed } from "../figures.js";
import { t } from "../i18n.js";
import { chanceAfter } from "./verdicts.js";

/** @import { Luck, Review, Verdict } from "./reviews.js" */

/**
 * One figure of a `.study-counts` list.
 * @param {string} look
 * @param {string} label
 * @param {string | number} figure
 */
export function count(look, label, figure) {
  return h("div", { class: figure ? look : "" }, h("dt", {}, label), h("dd", {}, figure));
}

/**
 * What the deal, the player and all else added to the result, as bars either side of a line.
 * @param {Luck} luck
 * @param {(part: number) => string} textOf
 */
export function luckBars({ deal, play, rest }, textOf) {
  const widest = Math.max(0.5, ...[deal, play, rest].map(Math.abs));
  /** @type {(label: string, part: number) => Node} */
  const row = (label, part) =>
    h(
      "div",
      { class: part < 0 ? "loss" : "win", "--part": Math.abs(part) / widest },
      h("dt", {}, label),
      h("dd", {}, h("i"), textOf(part)),
    );
  return h(
    "dl",
    { class: "luck-bars" },
    row(t("Luck of the deal"), deal),
    row(t("Own choices"), play),
    row(t("Later luck, and the others"), rest),
  );
}

/** @param {Luck} luck */
function drawLuck(luck) {
  const [before, after] = [luck.par, luck.result].map(percent);
  const title = t("What took the win chance from {before} to {after}", { before, after });
  return [h("h3", {}, title), luckBars(luck, (part) => `${signed(100 * part)}%`)];
}

/** @param {Verdict} verdict */
function turningText(verdict) {
  const { ply, win, costs } = verdict;
  if (costs === "points" || win === null) return t("Turning point: move {ply}", { ply });
  const [before, after] = [win, chanceAfter(verdict) ?? 0].map(percent);
  return t("Turning point: move {ply}, win chance {before} → {after}", { ply, before, after });
}

/**
 * @param {Review} review
 * @param {(ply: number) => unknown} go
 */
export function drawSummary({ moves, summary, turning_point }, go) {
  const { accuracy, luck, skipped, hurried } = summary;
  const turning = moves.find(({ ply }) => ply === turning_point);
  const notes = [
    t("Best moves: {best} of {choices}.", { best: summary.best, choices: summary.choices }),
    skipped > 0 && t("Moves not judged: {count}.", { count: skipped }),
    hurried && t("Time ran out, so some marks may be missing."),
  ];
  return [
    h(
      "dl",
      { class: "study-counts" },
      count("best", t("Accuracy"), accuracy === null ? "–" : percent(accuracy)),
      count("inaccuracy", t("Inaccuracies"), summary.inaccuracies),
      count("mistake", t("Mistakes"), summary.mistakes),
      count("blunder", t("Blunders"), summary.blunders),
    ),
    h("p", { class: "muted study-note" }, notes.filter(Boolean).join(" ")),
    turning && button(turningText(turning), () => go(turning.ply - 1), { look: "small" }),
    ...(luck ? drawLuck(luck) : []),
  ];
}
