// Ratings in words.

import { signed } from "../figures.js";
import { language, t } from "../i18n.js";

/** @param {number} points */
export function ratingText(points) {
  return t("Rating {points}", { points: points.toLocaleString(language()) });
}

/** @param {import("../types.js").RatingChange} change */
export function ratingChangeText({ before, after }) {
  return t("{rating} ({change})", {
    rating: ratingText(after),
    change: signed(after - before),
  });
}
