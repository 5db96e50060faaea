// Figures, as the page's language writes them.

import { language } from "./i18n.js";

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * @param {number} figure
 * @param {number} [digits] after the point
 */
export function signed(figure, digits = 0) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const text = figure.toLocaleString(language(), { signDisplay: "exceptZero", ...places });
  return text.replace("-", "−");
}

/**
 * To a tenth.
 * @param {number} figure
 * @param {number} [digits] at least, after the point
 */
export function decimal(figure, digits = 0) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: 1 };
  return figure.toLocaleString(language(), places);
}

/**
 * @param {number} figure
 * @param {boolean} stakes whether it is points, which have a sign, or a count of games won
 */
export function scoreText(figure, stakes) {
  return stakes ? signed(figure) : figure.toLocaleString(language());
}
