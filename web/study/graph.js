// A percentage over a game's moves, or over games. Each point is a button.

import { h } from "../dom.js";
import { drawing } from "../icons.js";

const GRID = 24; // of `drawing`

/**
 * @typedef {object} Point
 * @property {number} at the position or the game that it stands for
 * @property {number} share from 0 to 1
 * @property {number} [from] that from which it fell to `share`
 * @property {string} label
 * @property {string | null} mark
 */

export class Graph {
  /**
   * @param {string} title what the percentage is
   * @param {Point[]} points in order; at least one
   * @param {(at: number) => unknown} onPick
   */
  constructor(title, points, onPick) {
    this.first = points[0].at;
    this.span = Math.max(points[points.length - 1].at - this.first, 1);
    const corners = points.flatMap(({ at, share, from = share }) =>
      [from, share].map((y) => `${this.#x(at) * GRID} ${(1 - y) * GRID}`),
    );
    const curve = `M${corners.join("L")}`;
    const layers = [drawing(`${curve}V${GRID}H0z`, "graph-area"), drawing(curve, "graph-curve")];
    for (const layer of layers) layer.setAttribute("preserveAspectRatio", "none");
    const dots = points.map(({ at, share, label, mark }) =>
      h("button", {
        type: "button",
        class: `graph-point ${mark ?? ""}`,
        title: label,
        "aria-label": label,
        tabindex: mark ? 0 : -1,
        "--x": this.#x(at),
        "--y": share,
        onclick: () => onPick(at),
      }),
    );
    this.cursor = h("div", { class: "graph-cursor", hidden: true });
    const name = h("span", { class: "graph-title", "aria-hidden": "true" }, title);
    const plot = h("div", { class: "graph-plot" }, layers, name, this.cursor, dots);
    // The points are too close for a finger, so a tap anywhere picks the nearest.
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.target instanceof HTMLButtonElement) return;
      const { left, width } = plot.getBoundingClientRect();
      const away = (/** @type {Point} */ { at }) =>
        Math.abs(left + this.#x(at) * width - event.clientX);
      onPick(points.reduce((best, point) => (away(point) < away(best) ? point : best)).at);
    };
    const scale = ["100%", "50%", "0%"].map((text) => h("span", {}, text));
    this.element = h(
      "div",
      { class: "graph", "data-repeats": true, role: "group", "aria-label": title, onclick },
      h("div", { class: "graph-scale", "aria-hidden": "true" }, scale),
      plot,
    );
  }

  /** @param {number} at */
  #x(at) {
    return Math.max(0, Math.min((at - this.first) / this.span, 1));
  }

  /** @param {number} at */
  point(at) {
    this.cursor.hidden = false;
    this.cursor.style.setProperty("--x", String(this.#x(at)));
  }
}
