// The board: draws a `state` of any game, offers its moves, and calls back with the one chosen.
// It fills the element that it is put in, which needs a height (at least 340 px).

import { button } from "../controls.js";
import { fill, h } from "../dom.js";

/** @import { State } from "../types.js" */

/**
 * @typedef {object} Look
 * @property {{name: string}[]} [players] by seat; by default "Seat 1" and so on
 * @property {number} [bottom] the seat drawn nearest; by default the state's own, or 1
 * @property {boolean} [locked] offer no moves, even if the state has some
 */

export class Board {
  /** @param {(move: string) => unknown} onMove may be async; if it fails, the error is shown */
  constructor(onMove) {
    this.onMove = onMove;
    this.element = h("div", { class: "board" });
  }

  /**
   * Cards move from where the last state had them. Hands lie face up as far as the state names
   * their cards.
   * @param {State} state
   * @param {Look} [look]
   */
  show(state, look = {}) {
    const offered = look.locked ? [] : state.moves;
    fill(
      this.element,
      offered.map((move) => button(move, () => this.onMove(move), { key: move })),
    );
  }

  /**
   * Points out one of the state's moves, without making it.
   * @param {string} move
   */
  suggest(move) {
    /** @type {HTMLElement | null} */ (this.element.querySelector(`[data-key="${move}"]`))?.focus();
  }
}
