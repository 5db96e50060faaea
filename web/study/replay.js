// A board that shows any position of a record, and the controls to step through it.

import { request } from "../backend.js";
import { Board } from "../board/board.js";
import { STUDY_SUITS } from "../board/suits.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { coalesced, playerName, seatNumbers, shortName } from "./parts.js";

/** @import { MadeMove, State } from "../types.js" */

export class Replay {
  record = "";
  /** @type {MadeMove[]} */
  history = [];
  /** The position that is asked for, as the number of moves made. */
  ply = 0;
  /** The first position that can be stepped back to. */
  first = 0;
  /** @type {string[]} by seat */
  names = [];
  /** @type {number | null} the seat to draw nearest; null for whoever is to move */
  seat = null;
  /** Whether all hands are shown, or only what `seat` sees. */
  faceUp = true;
  /** Says, over the board, that it does not show the game itself. */
  caption = h("p", { class: "replay-caption" });
  /** @type {number | null} who is to move after the last move */
  #lastTurn = null;
  /** @type {Map<string, State>} by `#wanted` */
  #states = new Map();
  #bottom = 1;

  /**
   * @param {AbortSignal} signal ends its hold on the arrow keys
   * @param {(state: State) => unknown} onShow
   * @param {(move: string) => unknown} [onMove] without it the board offers no moves
   */
  constructor(signal, onShow, onMove) {
    this.signal = signal;
    this.onShow = onShow;
    this.locked = !onMove;
    this.board = new Board((move) => onMove?.(move));
    this.slider = h("input", { type: "range", min: 0, "aria-label": t("Position in the game") });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.count = h("span", { class: "replay-count" });
    const look = "quiet icon-only";
    this.controls = h(
      "div",
      { class: "replay-controls", "data-repeats": true },
      button(t("To the start"), () => this.#step(-Infinity), { icon: "first", look }),
      button(t("Previous move"), () => this.#step(-1), { icon: "back", look }),
      this.slider,
      this.count,
      button(t("Next move"), () => this.#step(1), { icon: "next", look }),
      button(t("To the end"), () => this.#step(Infinity), { icon: "last", look }),
    );
    this.felt = h("div", { class: "study-felt" }, this.caption, this.board.element);
    this.element = h("div", { class: "study-board" }, this.felt, this.controls);
    // A board that offers moves has the first call on the arrow keys.
    for (const capture of [true, false]) {
      const press = (/** @type {KeyboardEvent} */ event) =>
        capture === this.locked && this.#press(event);
      addEventListener("keydown", press, { signal, capture });
    }
  }

  /** @param {number} seat */
  nameOf = (seat) => this.names[seat - 1] || playerName(seat);

  /**
   * Takes up a record, and gives its last position. Nothing is drawn until `go`.
   * @param {string} record
   * @returns {Promise<State>}
   */
  async open(record) {
    const last = await lastState(record);
    this.load(record, last);
    return last;
  }

  /**
   * The same, for a record whose last position is at hand.
   * @param {string} record
   * @param {State} last
   * @param {number} [first]
   */
  load(record, last, first = 0) {
    if (record !== this.record) this.#states = new Map();
    this.record = record;
    this.history = last.history;
    this.first = first;
    this.#lastTurn = last.turn;
    this.slider.min = String(first);
    this.slider.max = String(last.ply);
  }

  /** @param {number} ply */
  go(ply) {
    const { first, history } = this;
    this.ply = Math.max(first, Math.min(Math.trunc(ply) || 0, history.length));
    const count = `${this.ply - first} / ${history.length - first}`;
    this.slider.value = String(this.ply);
    this.slider.setAttribute("aria-valuetext", count);
    fill(this.count, count);
    return this.#draw();
  }

  /** Takes away the marks of the best move and of the one played. */
  unmark() {
    this.board.mark(null);
    this.board.mark(null, null, "played");
  }

  /** The record as it stands at the position shown. */
  async recordHere() {
    const { record } = await request("rewind", { record: this.record, ply: this.ply });
    return /** @type {string} */ (record);
  }

  /** @param {number} plies */
  #step(plies) {
    this.go(this.ply + plies);
  }

  #wanted() {
    return [this.ply, this.seat, this.faceUp].join();
  }

  #draw = coalesced(async () => {
    const { record, ply, faceUp: open } = this;
    const [states, wanted] = [this.#states, this.#wanted()];
    const seat = this.seat ?? this.history[ply]?.seat ?? this.#lastTurn;
    const asked = { record, ply, seat, open, suit_key: STUDY_SUITS };
    /** @type {State & {hand?: string[] | null}} */
    const state = states.get(wanted) ?? (await request("state", asked));
    states.set(wanted, state);
    if (this.signal.aborted || record !== this.record || wanted !== this.#wanted()) return;
    // The board does not turn round to a hand that nobody has seen.
    if (seat && (this.seat || state.hand !== null)) this.#bottom = seat;
    const players = seatNumbers(state.seats).map((each) => ({
      name: shortName(this.nameOf(each)),
    }));
    const bottom = Math.min(this.#bottom, state.seats);
    this.felt.classList.toggle("locked", this.locked);
    this.board.show(state, { players, bottom, locked: this.locked });
    await this.onShow(state);
  });

  /** @param {KeyboardEvent} event */
  #press(event) {
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    const step = /** @type {Record<string, number>} */ (steps)[event.key];
    const typing =
      event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    const taken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
    if (!step || typing || taken || this.controls.hidden) return;
    event.preventDefault();
    event.stopPropagation();
    this.#step(step);
  }
}

/**
 * A record's last position, with all hands and moves.
 * @param {string} record
 * @returns {Promise<State>}
 */
export function lastState(record) {
  return request("state", { record, open: true });
}
