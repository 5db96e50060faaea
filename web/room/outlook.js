// A move's figures and the words that explain them, wherever advice is shown.

import { withTiles } from "../board/card.js";
import { capitalised } from "../controls.js";
import { h } from "../dom.js";
import { signed } from "../figures.js";
import { t } from "../i18n.js";

/**
 * @typedef {{win: number | null, value: string | null, points: number | null}} Figures
 * @typedef {{reason: string | null, tradeoff: string | null}} Explanation
 */

/**
 * Such as "win chance 62% · +1.4 points on average".
 * @param {Figures} figures
 */
export function outlookOf({ win, value, points }) {
  const proved = {
    win: t("a sure win"),
    draw: t("a draw at best"),
    loss: t("lost against best play"),
  };
  const chance = win !== null && t("win chance {n}%", { n: Math.round(100 * win) });
  return [
    proved[/** @type {keyof proved} */ (value)] ?? chance,
    points !== null && t("{points} points on average", { points: signed(points, 1) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Explanation} explanation */
export function explanationOf({ reason, tradeoff }) {
  return [reason, tradeoff].map(
    (text) => text && h("small", { class: "explanation" }, withTiles(capitalised(text))),
  );
}
