// Trying a marked move again, with only the cards that the player could see.

import { request } from "../backend.js";
import { moveLabel } from "../board/words.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { choiceOf, waitingSign } from "./parts.js";
import { lastState } from "./replay.js";
import { verdictOnLast } from "./reviews.js";
import * as verdicts from "./verdicts.js";

/** @import { Child } from "../dom.js" */
/** @import { Move, State } from "../types.js" */
/** @import { Verdict } from "./reviews.js" */

/**
 * @typedef {object} Host the review that it is a part of
 * @property {import("./replay.js").Replay} replay
 * @property {(answer: Child[], buttons: Child[]) => void} say
 * @property {() => unknown} reveal ends the try, and shows the verdict
 * @property {(() => unknown) | null} next tries the next mistake
 */

export class Retry {
  /** @type {State | null} */ #state = null;
  #ended = false;

  /**
   * @param {Verdict} verdict
   * @param {Host} host
   */
  constructor(verdict, host) {
    this.verdict = verdict;
    this.host = host;
    this.made = host.replay.history[verdict.ply - 1];
  }

  end() {
    this.#ended = true;
  }

  /** @param {State} state the position before the move, which the board now shows */
  shown(state) {
    if (this.#state) return;
    this.#state = state;
    const played = h("p", {}, t("In the game:"), " ", moveLabel(this.made, state.game));
    this.#say("", t("Find a better move"), [played]);
  }

  /** @param {string} move */
  async play(move) {
    const state = this.#state;
    const outcome = state && (await this.#judge(move, state));
    if (!outcome || this.#ended) return;
    const { tried, judged } = outcome;
    if (!judged) return this.#say("", t("That move could not be judged"), []);
    const rows = [verdicts.playedRow(t("Your try"), tried, judged)];
    if (tried.move === this.verdict.best || verdicts.isGood(judged))
      return this.#succeed(tried, rows, state);
    const title = tried.move === this.made.move ? t("That is the move played") : t("Not that one");
    const table = verdicts.comparison(rows, state.game, judged.costs);
    this.#say("loss", title, [table, ...verdicts.faultsOf(judged)]);
  }

  /**
   * @param {string} move
   * @param {State} state
   * @returns {Promise<{tried: Move, judged: Verdict | undefined}>}
   */
  async #judge(move, state) {
    const { verdict, made, host } = this;
    const asBest = { ...verdict, move: verdict.best, loss: 0, points_loss: 0, mark: null };
    if (move === "wait")
      return { tried: choiceOf(state, move), judged: verdict.best === move ? asBest : undefined };
    const before = await host.replay.recordHere();
    const { record } = await request("play", { record: before, move, seat: made.seat });
    const tried = (await lastState(record)).history[verdict.ply - 1];
    if (tried.move === verdict.best) return { tried, judged: asBest };
    if (tried.move === made.move) return { tried, judged: verdict };
    if (!this.#ended) this.#say("", t("Your try"), [waitingSign(t("Thinking…"))]);
    return {
      tried,
      judged: await verdictOnLast(record, made.seat, verdict.ply, () => !this.#ended),
    };
  }

  /**
   * @param {Move} tried
   * @param {import("./verdicts.js").Row[]} rows
   * @param {State} state
   */
  async #succeed(tried, rows, state) {
    const { verdict, host } = this;
    const best = tried.move === verdict.best;
    if (!best) rows.push(verdicts.bestRow(verdict, state));
    const answer = [verdicts.comparison(rows, state.game), verdicts.meritOf(verdict)];
    this.#say("win", best ? t("Yes, that is the best move") : t("That is a good move too"), answer);
    host.replay.locked = true;
    await host.replay.go(host.replay.ply);
    if (!this.#ended) host.replay.board.mark(tried, this.made.seat);
  }

  /**
   * @param {"win" | "loss" | ""} mood
   * @param {string} title
   * @param {Child[]} answer
   */
  #say(mood, title, answer) {
    const { say, reveal, next } = this.host;
    const solved = mood === "win";
    const mayWait = !solved && this.#state?.turn !== this.made.seat;
    const onward = { look: solved ? "small primary" : "small", key: "next" };
    say(
      [h("h2", { class: mood }, title), ...answer],
      [
        mayWait && button(t("Wait"), () => this.play("wait"), { look: "small" }),
        button(solved ? t("Back to the game") : t("Show the answer"), reveal, { look: "small" }),
        next && button(t("Next mistake"), next, onward),
      ],
    );
  }
}
