// Sending the player's moves: telling of one that is slow or came too late, and the lone "done".

import { hasCode } from "../backend.js";
import { attempt, toast } from "../controls.js";
import { t } from "../i18n.js";

/** @import { Snapshot } from "../types.js" */

const SLOW_MS = 2000;
// A lone "done" is said for the player. Among people the wait varies, as if there were a choice.
const LONE_DONE_MS = 700;
const LONE_DONE_SPREAD_MS = 1800;

export class Mover {
  /** Whether a move has long been on its way. */
  slow = false;
  #loneDone = 0;

  /**
   * @param {import("./stay.js").Stay} stay
   * @param {() => void} onSlow called when `slow` has changed
   */
  constructor(stay, onSlow) {
    this.stay = stay;
    this.onSlow = onSlow;
  }

  /**
   * A move in the position on the screen. After a lost link it is sent again, and made if it fits.
   * @param {string} move
   */
  async send(move) {
    const { room, state } = /** @type {Snapshot} */ (this.stay.snapshot);
    const kind = state?.choices.find((choice) => choice.move === move)?.kind;
    const timer = setTimeout(() => this.#setSlow(true), SLOW_MS);
    this.stop();
    try {
      await this.stay.ask("move", { move, version: room.version });
    } catch (error) {
      if (!hasCode(error, "stale")) {
        this.show(/** @type {Snapshot} */ (this.stay.snapshot));
        throw error;
      }
      const arrived = Number(this.stay.snapshot?.room.moved) > room.version;
      if (arrived || kind === "done") return;
      toast(
        kind === "throw in"
          ? t("Just too late: the card stays in your hand")
          : t("The game moved on before your move arrived"),
      );
    } finally {
      clearTimeout(timer);
      this.#setSlow(false);
    }
  }

  /**
   * Where a countdown runs, the server says "done" for all at once.
   * @param {Snapshot} snapshot
   */
  show({ room: { can, countdown, version }, state }) {
    this.stop();
    const [only, other] = state?.choices ?? [];
    if (!can.move || can.back || countdown !== null || other || only?.kind !== "done") return;
    const wait = LONE_DONE_MS + (can.hint ? 0 : Math.random() * LONE_DONE_SPREAD_MS);
    const say = () =>
      this.stay.ask("move", { move: only.move, version, auto: true }).catch((error) => {
        if (!hasCode(error, "stale")) throw error;
      });
    this.#loneDone = window.setTimeout(() => attempt(say), wait);
  }

  stop() {
    clearTimeout(this.#loneDone);
  }

  /** @param {boolean} slow */
  #setSlow(slow) {
    if (slow === this.slow) return;
    this.slow = slow;
    this.onSlow();
  }
}
