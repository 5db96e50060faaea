// Ratings in words.

import { language, t } from "../i18n.js";
import { scoreText } from "../room/players.js";

/** @param {number} points */
export function ratingText(points) {
  return t("Rating {points}", { points: points.toLocaleString(language()) });
}

/** @param {import("../types.js").RatingChange} change */
export function ratingChangeText({ before, after }) {
  return `${ratingText(after)} (${scoreText(after - before, true)})`;
}
