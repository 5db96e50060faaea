// Help for one who plays alone: hints and the card counter.

import { capitalised } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { load, save } from "../storage.js";
import { counterOf } from "./counter.js";

/** @import { Snapshot, State } from "../types.js" */
/**
 * @typedef {{move: string, win: number | null, value: string | null, reason: string | null,
 *   version: number}} Hint
 */

const HINT_TRIES = 3; // bots may move while it is being found

/**
 * @param {Hint} hint
 * @param {string} text of its move
 */
function adviceOf({ win, value, reason }, text) {
  const proved = {
    win: t("a sure win"),
    draw: t("a draw at best"),
    loss: t("lost against best play"),
  };
  const chance = win === null ? "" : t("win chance {n}%", { n: Math.round(100 * win) });
  const outlook = proved[/** @type {keyof proved} */ (value)] ?? chance;
  return [
    h("b", {}, capitalised(text)),
    outlook && ` · ${outlook}`,
    reason && h("small", {}, capitalised(reason)),
  ];
}

/** @param {string} move which names its seat if it is out of turn */
function withoutSeat(move) {
  return move.replace(/^@\d /, "");
}

/**
 * Whether the player has the same choice as before, since others have at most said "done".
 * @param {Snapshot | undefined} before
 * @param {Snapshot} after
 */
function isSameChoice(before, { room, state }) {
  if (!before?.state || !state) return false;
  const made = room.version - before.room.version;
  const moves = (/** @type {State} */ { moves }) => moves.map(withoutSeat).join();
  const since = made ? state.history.slice(-made) : [];
  return (
    state.ply === before.state.ply + made &&
    moves(state) === moves(before.state) &&
    since.every(({ kind }) => kind === "done")
  );
}

export class Help {
  counter = h("section", { class: "counter", hidden: true });
  counting = load("counter", false);
  /** @type {Snapshot | undefined} */ #snapshot;
  /** @type {Hint | undefined} */ #hint;
  #choosingSince = 0; // a version

  /**
   * @param {import("./stay.js").Stay} stay
   * @param {import("../board/board.js").Board} board
   */
  constructor(stay, board) {
    this.stay = stay;
    this.board = board;
  }

  /**
   * After the board has been drawn.
   * @param {Snapshot} snapshot
   */
  show(snapshot) {
    if (!isSameChoice(this.#snapshot, snapshot)) this.#choosingSince = snapshot.room.version;
    this.#snapshot = snapshot;
    this.#advise();
  }

  async hint() {
    for (let tries = 0; tries < HINT_TRIES && this.canHint(); tries++) {
      this.#hint = await this.stay.ask("hint");
      if (this.#advise()) return;
    }
  }

  canHint() {
    const { room, state } = this.stay.snapshot ?? {};
    return Boolean(room?.can.hint && state?.actors.some((seat) => seat === room.seat));
  }

  toggleCounter() {
    save("counter", (this.counting = !this.counting));
  }

  async count() {
    if (this.counter.hidden) return;
    // If this fails, the next move brings another try.
    const reply = await this.stay.ask("hint", { counter: true }).catch(() => null);
    if (reply?.version === this.stay.snapshot?.room.version)
      fill(this.counter, counterOf(reply.counter.out, this.stay.snapshot?.state));
  }

  /** False if there is no hint for the position shown. */
  #advise() {
    const hint = this.#hint;
    if (!hint?.move || hint.version < this.#choosingSince) return false;
    const choices = this.#snapshot?.state?.choices;
    const choice = choices?.find(({ move }) => withoutSeat(move) === withoutSeat(hint.move));
    const text =
      hint.move === "wait" ? t("Wait: throw in nothing for now") : (choice?.text ?? hint.move);
    this.board.suggest(choice?.move ?? hint.move, adviceOf(hint, text));
    return true;
  }
}
