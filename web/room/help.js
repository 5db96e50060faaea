// Help for one who plays alone: hints and the card counter.

import { moveLabel } from "../board/words.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { load, save } from "../storage.js";
import { Counter } from "./counter.js";
import { withoutSeat } from "./odds.js";
import { explanationOf, outlookOf } from "./outlook.js";

/** @import { Snapshot, State } from "../types.js" */
/** @import { Child } from "../dom.js" */
/** @import { Counts } from "./odds.js" */
/** @import { Explanation, Figures } from "./outlook.js" */
/**
 * @typedef {{move: string, counter: Counts | null, version: number} & Figures & Explanation} Hint
 */

const HINT_TRIES = 3; // bots may move while it is being found

/**
 * @param {Hint} hint
 * @param {Child} label of its move
 */
function adviceOf(hint, label) {
  const outlook = outlookOf(hint);
  return [h("b", {}, label), outlook && ` · ${outlook}`, ...explanationOf(hint)];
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
  /** @type {Counter | undefined} */ #drawn;
  /** @type {string | null} */ #picked = null;
  #choosingSince = 0; // a version

  /**
   * @param {import("./stay.js").Stay} stay
   * @param {import("../board/board.js").Board} board
   * @param {(seat: number) => string} nameOf
   */
  constructor(stay, board, nameOf) {
    this.stay = stay;
    this.board = board;
    this.nameOf = nameOf;
    board.element.addEventListener("pick", (/** @type {Event} */ event) => {
      this.#picked = /** @type {CustomEvent} */ (event).detail;
      this.#drawn?.showMove(this.#picked);
    });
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
      if (this.#advise()) return this.count();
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
    const isCurrent = (/** @type {Hint | null | undefined} */ reply) =>
      reply?.version === this.stay.snapshot?.room.version;
    // If this fails, the next move brings another try.
    const plain = isCurrent(this.#hint)
      ? null
      : await this.stay.ask("hint", { counter: true }).catch(() => null);
    // A hint's own counter has weighed the play, and agrees with its reason.
    const counts = [this.#hint, plain].find(isCurrent)?.counter;
    const state = this.stay.snapshot?.state;
    if (!counts || !state) return;
    this.#drawn = new Counter(counts, state, this.nameOf);
    this.#drawn.showMove(this.#picked);
    fill(this.counter, this.#drawn.children);
  }

  /** False if there is no hint for the position shown. */
  #advise() {
    const hint = this.#hint;
    if (!hint?.move || hint.version < this.#choosingSince) return false;
    const choices = this.#snapshot?.state?.choices;
    const choice = choices?.find(({ move }) => withoutSeat(move) === withoutSeat(hint.move));
    const label =
      hint.move === "wait"
        ? t("Wait: throw in nothing for now")
        : moveLabel(
            choice ?? { move: hint.move, text: hint.move },
            this.#snapshot?.room.game ?? "",
          );
    this.board.suggest(choice?.move ?? hint.move, adviceOf(hint, label));
    return true;
  }
}
