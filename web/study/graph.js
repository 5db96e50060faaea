// One seat's win chance over a game. Each point is a button.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { drawing } from "../icons.js";

const GRID = 24; // of `drawing`

/**
 * @typedef {object} Point
 * @property {number} ply the position that it stands for
 * @property {number} win
 * @property {number} [from] the chance from which it fell to `win`
 * @property {string} label
 * @property {string | null} mark
 */

export class Graph {
  /**
   * @param {Point[]} points in order; at least one
   * @param {(ply: number) => unknown} onPick
   */
  constructor(points, onPick) {
    this.first = points[0].ply;
    this.span = Math.max(points[points.length - 1].ply - this.first, 1);
    const corners = points.flatMap(({ ply, win, from = win }) =>
      [from, win].map((chance) => `${this.#x(ply) * GRID} ${(1 - chance) * GRID}`),
    );
    const curve = `M${corners.join("L")}`;
    const layers = [drawing(`${curve}V${GRID}H0z`, "graph-area"), drawing(curve, "graph-curve")];
    for (const layer of layers) layer.setAttribute("preserveAspectRatio", "none");
    const dots = points.map(({ ply, win, label, mark }) =>
      h("button", {
        type: "button",
        class: `graph-point ${mark ?? ""}`,
        title: label,
        "aria-label": label,
        tabindex: mark ? 0 : -1,
        "--x": this.#x(ply),
        "--y": win,
        onclick: () => onPick(ply),
      }),
    );
    this.cursor = h("div", { class: "graph-cursor" });
    const plot = h("div", { class: "graph-plot" }, layers, this.cursor, dots);
    // The points are too close for a finger, so a tap anywhere picks the nearest.
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.target instanceof HTMLButtonElement) return;
      const { left, width } = plot.getBoundingClientRect();
      const away = (/** @type {Point} */ { ply }) =>
        Math.abs(left + this.#x(ply) * width - event.clientX);
      onPick(points.reduce((best, point) => (away(point) < away(best) ? point : best)).ply);
    };
    const scale = ["100%", "50%", "0%"].map((text) => h("span", {}, text));
    this.element = h(
      "div",
      { class: "graph", role: "group", "aria-label": t("Win chance"), onclick },
      h("div", { class: "graph-scale", "aria-hidden": "true" }, scale),
      plot,
    );
  }

  /** @param {number} ply */
  #x(ply) {
    return Math.max(0, Math.min((ply - this.first) / this.span, 1));
  }

  /** @param {number} ply */
  point(ply) {
    this.cursor.style.setProperty("--x", String(this.#x(ply)));
  }
}
