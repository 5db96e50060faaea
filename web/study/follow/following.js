// A game that is being followed: its board, the advice, and changes to what was entered.

import { request } from "../../backend.js";
import { Board } from "../../board/board.js";
import { STUDY_SUITS } from "../../board/suits.js";
import { withTiles } from "../../board/card.js";
import { moveLabel } from "../../board/words.js";
import { button, capitalised, openDialog, toast } from "../../controls.js";
import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { href } from "../../router.js";
import { counterPanel } from "../../room/counter.js";
import { explanationOf, outlookOf } from "../../room/outlook.js";
import * as parts from "../parts.js";
import { deleteGames, downloadRecord, isSaved, saveGame } from "../past.js";
import { EntryList, drawHand } from "./entries.js";
import { Prompt } from "./prompt.js";
import { keepSitting, replyTo } from "./sitting.js";

/** @import { CardState, State } from "../../types.js" */
/** @import { Followed, Sitting } from "./sitting.js" */
/** @typedef {{now: Followed, state: State | null}} Standing */

/**
 * The line that enters a move. Under wild cards `=` spares the question of which reading is meant.
 * @param {string} move
 * @param {State | null} state
 */
function lineFor(move, state) {
  return state && "wild" in state && state.wild ? `=${move}` : move;
}

export class Following {
  board = new Board((move) => this.prompt.answer(lineFor(move, this.prompt.state)));
  felt = h("div", { class: "study-felt", hidden: true }, this.board.element);
  story = h("p", { class: "follow-story muted study-note", role: "log" });
  advice = h("div", { class: "follow-advice", "aria-live": "polite" });
  hand = h("section", { class: "panel study-section follow-hand", hidden: true });
  counter = h("div");
  entries = new EntryList((command, number) => this.change(command, number));
  /** @type {Standing | null} the game after all its entries */
  latest = null;
  /** The command and the entry that the next line is for, if it is for an earlier one. */
  mending = "";

  /**
   * @param {Sitting} sitting
   * @param {{seats: number, cards: string[]}} pack
   * @param {AbortSignal} signal
   */
  constructor(sitting, pack, signal) {
    this.sitting = sitting;
    this.signal = signal;
    this.names = parts.seatNumbers(pack.seats).map(parts.playerName);
    this.prompt = new Prompt(pack, (line) => this.tell(line));
  }

  /**
   * @param {Sitting} sitting
   * @param {number} [before] as in replyTo
   * @returns {Promise<Standing>}
   */
  async fetch(sitting, before) {
    const now = await replyTo(sitting, before);
    const { position: record, seat, turn } = now;
    // Without cards there is nothing to hide, and the board takes the moves of both sides.
    const viewer = this.prompt.pack.length ? seat : (turn ?? seat);
    const asked = { record, seat: viewer, open: true, suit_key: STUDY_SUITS };
    const state = record ? await request("state", asked) : null;
    return { now, state };
  }

  /**
   * Changes nothing if it fails.
   * @param {string} line
   */
  async tell(line) {
    const told = this.mending ? `${this.mending} ${line || "."}` : line;
    const sitting = { ...this.sitting, lines: [...this.sitting.lines, told] };
    const standing = await this.fetch(sitting);
    if (this.signal.aborted) return;
    keepSitting(sitting);
    this.sitting = sitting;
    const wasOver = Boolean(this.latest?.state?.scores);
    this.show(standing);
    this.keepResult(standing, wasOver);
  }

  /**
   * A game enters the past games as it ends, and not when it is opened: it may have been deleted.
   * @param {Standing} standing
   * @param {boolean} wasOver
   */
  keepResult({ now: { record = "", seat }, state }, wasOver) {
    const { id } = this.sitting;
    if (state?.scores && (!wasOver || isSaved(id))) {
      const { game, scores, points = [] } = state;
      saveGame({ id, record, game, seat, names: this.names, scores, points });
    } else if (!state?.scores && isSaved(id)) {
      deleteGames([{ id }]);
    }
  }

  /** @param {Standing} standing */
  show(standing) {
    const { now, state } = (this.latest = standing);
    const last = now.entries[now.entries.length - now.waiting - 1];
    this.mending = "";
    this.drawTable(standing);
    this.entries.show(now);
    fill(
      this.story,
      state && last ? withTiles(last.text) : t("Enter each move, whoever makes it."),
    );
    this.story.hidden = now.waiting > 0 || !state || !now.ask;
    if (now.waiting) this.offerWaiting(now);
    else if (state?.scores) this.drawResult(now, state.scores);
    else if (state && now.advise) this.advise();
    else fill(this.advice);
    if (!now.advise) this.count();
  }

  /** The counter between the player's turns, when a hint is the counter alone. */
  count = parts.coalesced(async () => {
    const { latest } = this;
    if (!latest || latest.now.advise) return;
    const { now, state } = latest;
    const asked = { record: now.position, seat: now.seat };
    const counted = state?.turn && this.prompt.pack.length;
    // It is refused while the player has yet to name the cards that he drew.
    const hint = counted ? await request("hint", asked).catch(() => null) : null;
    if (latest === this.latest) this.drawCounter(hint);
  });

  /** @param {any} hint the reply, or null */
  drawCounter(hint) {
    const state = /** @type {import("../../room/odds.js").State} */ (this.latest?.state);
    const nameOf = (/** @type {number} */ seat) => this.names[seat - 1];
    fill(this.counter, hint && counterPanel(hint.counter, state, { nameOf, move: hint.move }));
    this.prompt.announceMove();
  }

  /** @param {Standing} standing */
  drawTable({ now, state }) {
    const { names } = this;
    names[now.seat - 1] = t("You");
    this.felt.hidden = !state;
    const players = names.map((name) => ({ name }));
    if (state) this.board.show(state, { players, bottom: now.seat, locked: now.ask !== "move" });
    this.hand.hidden = !state || !this.prompt.pack.length;
    if (!this.hand.hidden)
      fill(this.hand, drawHand(/** @type {CardState} */ (state), now.seat, names), this.counter);
    if (this.prompt.isEarlier || this.mending) this.prompt.clear();
    this.prompt.isEarlier = Boolean(this.mending);
    this.prompt.show(now, state);
  }

  /**
   * Goes back to the question of an earlier entry, unless that is only to be dropped.
   * @param {"mend" | "insert" | "drop"} command
   * @param {number} number
   */
  async change(command, number) {
    const { latest } = this;
    if (!latest) return;
    if (command === "drop") {
      this.show(latest);
      await this.prompt.answer(`drop ${number}`);
    } else {
      const { now, state } = await this.fetch(this.sitting, number);
      if (latest !== this.latest) return;
      this.mending = `${command} ${number}`;
      this.drawTable({ now: { ...now, undo: false, redo: false }, state });
      const title =
        command === "mend"
          ? t("In place of entry {number}", { number })
          : t("Before entry {number}", { number });
      const cancel = button(t("Cancel"), () => this.show(latest), { look: "small" });
      fill(this.advice, h("h2", {}, title), cancel);
      fill(this.story, withTiles(now.entries[number - 1].text));
      this.story.hidden = false;
    }
    scrollTo(0, 0);
  }

  /** @param {Followed} now */
  offerWaiting({ entries, waiting, misfit, redo }) {
    const number = entries.length - waiting + 1;
    const look = "small";
    const keep = () => this.prompt.answer("redo");
    const title = misfit
      ? t("Entry {number} does not fit", { number })
      : t("Entry {number} fits now", { number });
    fill(
      this.advice,
      h("h2", { class: misfit && "follow-misfit" }, title),
      h("p", { class: "study-note" }, withTiles(entries[number - 1].text)),
      misfit && h("p", { class: "study-note muted" }, withTiles(capitalised(misfit))),
      h(
        "div",
        { class: "follow-choices" },
        redo && button(t("Keep it"), keep, { look: misfit ? look : "small primary" }),
        button(t("Change it"), () => this.change("mend", number), { look }),
        button(t("Remove it"), () => this.change("drop", number), { look }),
        waiting > 1 &&
          button(t("Remove all {count}", { count: waiting }), () => this.prompt.answer("drop"), {
            look,
          }),
      ),
    );
  }

  advise() {
    fill(this.advice, parts.waitingSign(t("Thinking…")));
    this.think();
  }

  /** One search at a time, however fast the moves come. */
  think = parts.coalesced(async () => {
    const { latest } = this;
    const { now, state } = latest ?? {};
    if (!now?.advise || !state || now.waiting || this.signal.aborted) return;
    const problem = new parts.Problem();
    /** @type {import("../../dom.js").Child[]} */
    let drawn = [problem.element];
    await problem.guard(async () => {
      const asked = { record: now.position, seat: now.seat, level: "expert" };
      const hint = await request("hint", asked);
      drawn = this.drawAdvice(hint, state);
      if (latest === this.latest) this.drawCounter(hint);
    });
    if (latest === this.latest && !this.mending) fill(this.advice, drawn);
  });

  /**
   * @param {any} hint the reply
   * @param {State} state
   */
  drawAdvice(hint, state) {
    const { move } = hint;
    const agree = () => this.prompt.answer(lineFor(move, state));
    return [
      h(
        "div",
        { class: "row" },
        h("span", { class: "muted" }, t("Advice")),
        moveLabel(parts.choiceOf(state, move), state.game),
      ),
      move !== "wait" && button(t("I did this"), agree, { look: "primary small" }),
      h("p", { class: "study-note" }, capitalised(outlookOf(hint)), explanationOf(hint)),
    ];
  }

  /**
   * @param {Followed} now
   * @param {number[]} scores
   */
  drawResult({ record, seat, outcome = "" }, scores) {
    const result = parts.resultText(scores, (each) => this.names[each - 1]);
    fill(
      this.advice,
      h("h2", {}, result),
      parts.linkButton(t("Review"), href("review", { record, seat }), "primary small"),
      h("p", { class: "study-note" }, outcome.trim().replaceAll("\n", " · ")),
    );
  }

  download = () => {
    const { record, seat } = this.latest?.now ?? {};
    if (record) downloadRecord(record, seat);
    else toast(t("There is no record until the opening questions are answered."));
  };

  /** @param {() => unknown} startAfresh */
  leave(startAfresh) {
    const { record, ask } = this.latest?.now ?? {};
    if (!record || !ask) return startAfresh();
    const dialog = openDialog(
      t("Follow another game?"),
      h("p", {}, t("This game is not over. To go on with it later, download its record.")),
      button(t("Download the record"), this.download, { icon: "download" }),
      button(t("New game"), () => (dialog.close(), startAfresh()), { look: "primary" }),
    );
  }

  /**
   * @param {HTMLElement} root
   * @param {() => unknown} startAfresh
   */
  draw(root, startAfresh) {
    const look = "small study-tool";
    const news = h("section", { class: "panel follow-news" }, this.advice, this.story);
    fill(
      root,
      parts.heading(
        t("Follow a game"),
        button(t("Download the record"), this.download, { icon: "download", look }),
        button(t("New game"), () => this.leave(startAfresh), { look: "small" }),
      ),
      h(
        "div",
        { class: "study-layout follow" },
        h("div", { class: "study-board" }, this.felt),
        h(
          "div",
          { class: "study-side" },
          news,
          this.prompt.element,
          this.hand,
          this.entries.element,
        ),
      ),
    );
  }
}
