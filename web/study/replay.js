// A board that shows any position of a record with all hands, and the controls to step through it.

import { request } from "../backend.js";
import { Board } from "../board/board.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { coalesced, moveChip, playerName, seatNumbers } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { MadeMove, State } from "../types.js" */

export class Replay {
  record = "";
  /** @type {MadeMove[]} */
  history = [];
  /** The position that is asked for, as the number of moves made. */
  ply = 0;
  /** @type {string[]} by seat */
  names = [];
  /** @type {number | null} the seat to draw nearest; null for whoever is to move */
  seat = null;
  /** @type {number | null} who is to move after the last move */
  #lastTurn = null;
  /** @type {Map<number, State>} by ply */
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
      { class: "replay-controls" },
      button(t("To the start"), () => this.go(0), { icon: "first", look }),
      button(t("Previous move"), () => this.go(this.ply - 1), { icon: "back", look }),
      this.slider,
      this.count,
      button(t("Next move"), () => this.go(this.ply + 1), { icon: "next", look }),
      button(t("To the end"), () => this.go(Infinity), { icon: "last", look }),
    );
    const felt = h("div", { class: "study-felt" }, this.board.element);
    this.element = h("div", { class: "study-board" }, felt, this.controls);
    this.list = h("ol", { class: "replay-moves", "aria-label": t("Moves") });
    // A board that offers moves has the first call on the arrow keys.
    addEventListener("keydown", (event) => this.#press(event), { signal, capture: this.locked });
  }

  /** @param {number} seat */
  nameOf = (seat) => this.names[seat - 1] || playerName(seat);

  /**
   * Takes up a record, and gives its last position. Nothing is drawn until `go`.
   * @param {string} record
   * @returns {Promise<State>}
   */
  async open(record) {
    const last = await request("state", { record, open: true });
    this.record = record;
    this.history = last.history;
    this.#lastTurn = last.turn;
    this.#states = new Map();
    this.slider.max = String(last.ply);
    return last;
  }

  /**
   * Fills `list` with the moves. Each leads to the position in which it was chosen.
   * @param {(ply: number) => Child} [noteOf] for the move with that number, from 1
   */
  listMoves(noteOf) {
    const rows = this.history.map((move, before) =>
      h(
        "button",
        { type: "button", tabindex: -1, onclick: () => this.go(before) },
        h("span", { class: "muted" }, before + 1),
        h("span", { class: "replay-name" }, this.nameOf(move.seat)),
        moveChip(move),
        noteOf?.(before + 1),
      ),
    );
    fill(
      this.list,
      rows.map((row) => h("li", {}, row)),
    );
    this.#markRow();
  }

  /** @param {number} ply */
  go(ply) {
    this.ply = Math.max(0, Math.min(Math.trunc(ply) || 0, this.history.length));
    const count = `${this.ply} / ${this.history.length}`;
    this.slider.value = String(this.ply);
    this.slider.setAttribute("aria-valuetext", count);
    fill(this.count, count);
    this.#markRow();
    return this.#draw();
  }

  /** The record as it stands at the position shown. */
  async recordHere() {
    const { record } = await request("rewind", { record: this.record, ply: this.ply });
    return /** @type {string} */ (record);
  }

  #draw = coalesced(async () => {
    const { record, ply } = this;
    const states = this.#states;
    const seat = this.seat ?? this.history[ply]?.seat ?? this.#lastTurn;
    /** @type {State & {hand?: string[] | null}} */
    const state = states.get(ply) ?? (await request("state", { record, ply, seat, open: true }));
    states.set(ply, state);
    if (this.signal.aborted || record !== this.record || ply !== this.ply) return;
    // The board does not turn round to a hand that nobody has seen.
    if (seat && (this.seat || state.hand !== null)) this.#bottom = seat;
    const players = seatNumbers(state.seats).map((each) => ({ name: this.nameOf(each) }));
    const bottom = Math.min(this.#bottom, state.seats);
    this.board.show(state, { players, bottom, locked: this.locked });
    await this.onShow(state);
  });

  #markRow() {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.list.children[this.ply];
    row?.setAttribute("aria-current", "step");
    // Only the list scrolls: scrollIntoView would take the board out of sight on a phone.
    const top = row instanceof HTMLElement ? row.offsetTop : this.list.scrollHeight;
    this.list.scrollTop = top - this.list.clientHeight / 2;
  }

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
    this.go(this.ply + step);
  }
}
