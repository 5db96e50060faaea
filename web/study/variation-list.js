// The moves of an analysis: the main line as rows, with each variation under the move it replaces.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { markCurrent, moveList, moveRow } from "./move-list.js";
import { lineOf } from "./parts.js";

/** @import { Line, Variations } from "./variations.js" */

export class VariationList {
  element = moveList();
  /** @type {Map<Line, Element[]>} the item of each of a line's own moves, by its ply */
  #items = new Map();

  /**
   * @param {Variations} variations
   * @param {(seat: number) => string} nameOf
   * @param {(line: Line, ply: number) => unknown} onPick with the ply after the move
   */
  constructor(variations, nameOf, onPick) {
    this.variations = variations;
    this.nameOf = nameOf;
    this.onPick = onPick;
  }

  draw() {
    const [main] = this.variations.lines;
    const rows = main.last.history.map((_, i) =>
      moveRow(main.last, i + 1, this.nameOf, () => this.onPick(main, i + 1)),
    );
    this.#items.clear();
    fill(this.element, this.#withBranches(main, 0, rows));
  }

  /** @param {number} ply of the current line */
  point(ply) {
    markCurrent(this.element, this.#items.get(this.variations.ownerOf(ply))?.[ply]);
  }

  /**
   * @param {Line} line
   * @param {number} first how many of its moves are another line's
   * @param {Element[]} items for the rest
   */
  #withBranches(line, first, items) {
    this.#items.set(line, [...Array(first + 1), ...items]);
    const all = [...items];
    const branches = this.variations.branchesOf(line).sort((one, other) => one.ply - other.ply);
    for (const branch of branches.reverse())
      all.splice(Math.min(branch.ply - first + 1, items.length), 0, this.#variation(branch));
    return all;
  }

  /**
   * @param {{line: Line, ply: number}} branch
   * @returns {Element}
   */
  #variation({ line, ply }) {
    const { history, game } = line.last;
    const onPick = (/** @type {number} */ count) => this.onPick(line, ply + count);
    const look = { game, nameOf: this.nameOf, label: t("Variation"), onPick };
    const list = lineOf(history.slice(ply), look);
    fill(list, this.#withBranches(line, ply, [...list.children]));
    return h("li", { class: "variation" }, list);
  }
}
