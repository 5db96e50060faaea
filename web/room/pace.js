// How fast the bots play.

import { segments } from "../controls.js";
import { t } from "../i18n.js";
import { load } from "../storage.js";

const USUAL_MS = 900;

/** A bot's pause in milliseconds. */
export function chosenPace() {
  return load("pace", USUAL_MS);
}

/**
 * @param {number} pace
 * @param {(pace: number) => void} onChoose
 */
export function paceControl(pace, onChoose) {
  const speeds = [
    { name: "1800", label: t("Slow") },
    { name: String(USUAL_MS), label: t("Normal") },
    { name: "400", label: t("Fast") },
    { name: "100", label: t("Fastest") },
  ];
  const gap = (/** @type {{name: string}} */ { name }) => Math.abs(Number(name) - pace);
  const nearest = speeds.reduce((one, other) => (gap(other) < gap(one) ? other : one));
  return segments(t("Speed of the bots"), speeds, nearest.name, (name) => onChoose(Number(name)));
}
