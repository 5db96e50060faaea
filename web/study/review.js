// A finished game: its replay with all hands and, for one seat, the coach's review.

import { catalogue } from "../backend.js";
import { moveLabel, moveWords } from "../board/words.js";
import { button, segments } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { percent } from "../figures.js";
import { commaList, labelled, t } from "../i18n.js";
import { icon } from "../icons.js";
import { href, setAddress } from "../router.js";
import { gameOf } from "../spec.js";
import { Graph } from "./graph.js";
import { findGame, keepOpened } from "./history.js";
import { markCurrent, moveList, moveRow } from "./move-list.js";
import { earlierParts, recordForm } from "./opening.js";
import * as parts from "./parts.js";
import { downloadRecord, isWholeDeal, pastGames, reviewAddress } from "./past.js";
import { playOnButton } from "./play-on.js";
import { Replay, lastState } from "./replay.js";
import { Retry } from "./retry.js";
import { reviewOf } from "./reviews.js";
import { drawShown } from "./shown.js";
import { drawSummary } from "./summary.js";
import { chanceAfter, drawVerdict, gradeBadge, gradeOf, gradeSign } from "./verdicts.js";

/** @import { Child } from "../dom.js" */
/** @import { Page, Visit } from "../router.js" */
/** @import { State } from "../types.js" */
/** @import { Review, Verdict } from "./reviews.js" */
/** @import { ShownLine } from "./shown.js" */

class ReviewPage {
  /** @type {Review | null} */ review = null;
  /** @type {Graph | null} */ graph = null;
  /** @type {State | null} on the board */ state = null;
  /** @type {Retry | null} */ retry = null;
  /** @type {ShownLine | null} on the board, in place of the game */ line = null;
  /** The position in the game, which stays while the board shows a line. */
  ply = 0;
  coach = h("div", { class: "stack review-coach" });
  answer = h("div", { class: "study-section", "aria-live": "polite" });
  buttons = h("div", { class: "study-buttons" });
  choice = h("section", { class: "panel study-section review-choice", tabindex: -1 });
  deal = h("div", { class: "study-buttons" });
  side = h("div", { class: "study-side" });
  list = moveList();

  /**
   * @param {Visit} visit
   * @param {boolean} judging whether to review at once
   * @param {string} record
   * @param {State} last
   */
  constructor({ query, signal }, judging, record, last) {
    this.query = query;
    this.judging = judging;
    this.record = record;
    this.last = last;
    this.seat = parts.seatNumbers(last.seats).find((n) => n === Number(query.get("seat"))) ?? 1;
    /** The plies that a bot made for a person. */
    this.standIn = (query.get("stand_in")?.match(/\d+/g) ?? []).map(Number);
    /** @type {Replay} */
    this.replay = new Replay(
      signal,
      (state) => this.shown(state),
      (move) => this.retry?.play(move),
    );
    this.replay.names =
      query.get("names")?.split("\n") ??
      pastGames().games.find((game) => game.record === record)?.names ??
      [];
  }

  /** @param {HTMLElement} root */
  async draw(root) {
    const { replay, record, seat, last } = this;
    const title = gameOf(await catalogue(), last.game)?.label ?? "";
    const players = parts
      .seatNumbers(last.seats)
      .map((each) => ({ name: String(each), label: parts.shortName(replay.nameOf(each)) }));
    const whose = segments(t("Whose moves"), players, String(seat), (n) => this.turnTo(Number(n)));
    const earlier = earlierParts(record).map((part, i) =>
      parts.linkButton(
        t("Earlier part {number}", { number: i + 1 }),
        href("review", { record: part, seat }),
      ),
    );
    const rest = h(
      "div",
      { class: "review-rest" },
      parts.section(t("Review"), this.coach, whose, this.deal, earlier),
      parts.section(t("Moves"), this.list),
    );
    fill(this.choice, this.answer, this.buttons);
    fill(this.side, this.choice, rest);
    fill(
      root,
      parts.heading(title, this.tools()),
      h("div", { class: "study-layout together all-hands review" }, replay.element, this.side),
    );
    this.ply = Number(this.query.get("ply"));
    const asked = this.query.has("ply");
    await this.turnTo(seat);
    if (this.query.has("retry")) this.tryAgain(this.verdictOn(this.ply + 1));
    else if (!asked && this.ply === 0 && this.seat === seat) this.goToTurningPoint();
  }

  /**
   * Takes up a seat's moves, at the same place in the game.
   * @param {number} seat
   */
  async turnTo(seat) {
    const { record, last } = this;
    this.replay.seat = this.seat = seat;
    this.review = this.graph = null;
    const again = parts.linkButton(t("The same deal again"), href("deal", { record, seat }));
    fill(this.deal, "hands" in last && isWholeDeal(record) && again);
    this.listMoves();
    const shown = this.go(this.ply);
    await Promise.all([shown, this.judging && this.judge()]);
  }

  /**
   * Shows the game itself, as it stood after so many moves.
   * @param {number} ply
   */
  go = (ply) => {
    const { replay } = this;
    this.retry?.end();
    this.retry = this.line = null;
    replay.locked = replay.faceUp = true;
    replay.controls.hidden = false;
    fill(replay.caption);
    replay.load(this.record, this.last);
    const drawn = replay.go(ply);
    this.ply = replay.ply;
    return drawn;
  };

  goToTurningPoint() {
    const { review } = this;
    if (review) this.go((review.turning_point ?? review.moves[0]?.ply ?? 1) - 1);
  }

  /**
   * @param {ShownLine} line
   * @param {number} ply
   */
  showLine = (line, ply) => {
    if (this.line) markCurrent(this.line.list, undefined);
    this.line = line;
    fill(this.replay.caption, line.caption);
    this.replay.load(line.record, line.last, line.first);
    const back = () => this.go(this.ply);
    const leave = button(t("Back to the game"), back, { look: "small primary", icon: "undo" });
    this.offer([leave, this.nextButton()]);
    return this.replay.go(ply);
  };

  /** @param {Verdict | undefined} verdict */
  tryAgain(verdict) {
    if (!verdict?.mark) return;
    const { replay } = this;
    this.go(verdict.ply - 1);
    const later = this.mistakes().find(({ ply }) => ply > verdict.ply);
    this.retry = new Retry(verdict, {
      replay,
      say: (answer, buttons) => {
        this.say(answer, buttons);
        this.scrollToAnswer();
      },
      reveal: () => this.go(this.ply),
      next: later ? () => this.tryAgain(later) : null,
    });
    replay.locked = replay.faceUp = false;
    replay.controls.hidden = true;
    replay.go(this.ply);
  }

  listMoves() {
    const label = t("A bot made this move");
    const standIn = { class: "stand-in", role: "img", "aria-label": label, title: label };
    const rows = this.last.history.map((_, before) => {
      const verdict = this.verdictOn(before + 1);
      const note = this.standIn.includes(before + 1)
        ? h("span", standIn, icon("bot"))
        : verdict && gradeSign(verdict);
      return moveRow(this.last, before + 1, this.replay.nameOf, () => this.go(before), note);
    });
    fill(this.list, rows);
  }

  tools() {
    const { replay, record } = this;
    const analyse = () => {
      const names = replay.names.join("\n") || null;
      location.hash = href("analyse", { record: replay.record, ply: replay.ply, names });
    };
    const download = async () => {
      const time = (await findGame(record))?.time;
      downloadRecord(record, this.seat, { names: replay.names, time });
    };
    const look = "small study-tool";
    return [
      button(t("Analyse from here"), analyse, { icon: "hint", look }),
      playOnButton(replay, () => this.state),
      button(t("Download the record"), download, { icon: "download", look }),
      parts.copyLinkButton(),
    ];
  }

  reviewButton() {
    const judge = () => this.judge().then(() => this.ply === 0 && this.goToTurningPoint());
    return button(t("Review these moves"), judge, { look: "small primary", icon: "graph" });
  }

  async judge() {
    const { record, seat, standIn: stand_in } = this;
    const wanted = () => seat === this.seat && !this.replay.signal.aborted;
    const problem = new parts.Problem();
    this.judging = true;
    fill(this.coach, parts.waitingSign(t("Judging each choice…")));
    await problem.guard(async () => {
      const review = await reviewOf({ record, seat, stand_in }, wanted);
      if (review && wanted() && !this.review) await this.drawReview(review);
    });
    if (!wanted() || this.review) return;
    this.judging = false;
    fill(this.coach);
    this.say([problem.element], [this.reviewButton()]);
  }

  /** @param {Review} review */
  drawReview(review) {
    const points = this.pointsOf(review);
    this.review = review;
    this.graph = points.length > 1 ? new Graph(t("Win chance"), points, this.go) : null;
    const learn = () => this.tryAgain(this.mistakes()[0]);
    fill(
      this.coach,
      this.graph?.element,
      drawSummary(review, this.go),
      this.mistakes().length > 0 && button(t("Learn from the mistakes"), learn, { icon: "hint" }),
    );
    this.listMoves();
    return this.go(this.ply);
  }

  /** @param {Review} review */
  pointsOf(review) {
    const { history, game, scores } = this.last;
    /** @type {import("./graph.js").Point[]} */
    const points = review.moves.flatMap((verdict) => {
      const { ply, mark } = verdict;
      const win = chanceAfter(verdict);
      const chance = t("win chance {chance}", { chance: percent(win ?? 0) });
      const move = `${ply}. ${moveWords(history[ply - 1], game)}`;
      const label = labelled(move, commaList([gradeOf(verdict), chance]));
      const from = (mark && verdict.win) || undefined;
      return win === null ? [] : [{ at: ply - 1, share: win, from, label, mark }];
    });
    if (scores) {
      const label = parts.resultText(scores, this.replay.nameOf);
      points.push({ at: history.length, share: scores[this.seat - 1], label, mark: null });
    }
    return points;
  }

  /** @param {number} ply */
  verdictOn(ply) {
    return this.review?.moves.find((verdict) => verdict.ply === ply);
  }

  mistakes() {
    return this.review?.moves.filter(({ mark }) => mark) ?? [];
  }

  /** After the last mistake it leads to the first. */
  nextButton() {
    const others = this.mistakes().filter(({ ply }) => ply !== this.ply + 1);
    const later = others.find(({ ply }) => ply > this.ply);
    const label = later ? t("Next mistake") : t("First mistake");
    const go = () => this.go((later ?? others[0]).ply - 1);
    return others.length > 0 && button(label, go, { look: "small", key: "next" });
  }

  /** @param {Child[]} buttons */
  offer(buttons) {
    keepingFocus(this.choice, () => fill(this.buttons, buttons));
  }

  /**
   * @param {Child[]} answer
   * @param {Child[]} buttons
   */
  say(answer, buttons) {
    keepingFocus(this.choice, () => fill(this.answer, answer));
    this.offer(buttons);
  }

  /** Which of the two scrolls depends on the size of the screen. */
  scrollToAnswer() {
    this.side.scrollTop = this.choice.scrollTop = 0;
  }

  /** @param {State} state */
  shown(state) {
    const { replay, record, seat, line } = this;
    if (!line && state.ply !== this.state?.ply) this.scrollToAnswer();
    this.state = state;
    replay.unmark();
    if (line) return markCurrent(line.list, line.list.children[replay.ply - line.first - 1]);
    this.ply = replay.ply;
    const game = { record, seat, names: replay.names, stand_in: this.standIn };
    setAddress(reviewAddress(this.judging ? "review" : "replay", game, this.ply));
    this.graph?.point(this.ply);
    markCurrent(this.list, this.list.children[this.ply]);
    return this.retry ? this.retry.shown(state) : this.drawChoice(state);
  }

  /**
   * Tells of the move that was made from the position shown.
   * @param {State} state
   */
  async drawChoice(state) {
    const { ply, replay } = this;
    const made = this.last.history[ply];
    const waiting = this.judging && !this.review && parts.waitingSign(t("Judging each choice…"));
    const offered = !this.judging && this.reviewButton();
    if (!made) {
      const { scores } = state;
      const end = scores ? parts.resultText(scores, replay.nameOf) : t("The record ends here");
      return this.say([h("h2", {}, end), waiting], [offered, this.nextButton()]);
    }
    const verdict = this.verdictOn(ply + 1);
    const name = parts.shortName(replay.nameOf(made.seat));
    const title = h("h2", {}, t("Move {ply}: {name}", { ply: ply + 1, name }));
    if (verdict) return this.drawJudged(verdict, title, state);
    const note =
      this.standIn.includes(ply + 1) && h("p", { class: "muted" }, t("A bot made this move"));
    this.say([title, moveLabel(made, state.game), note, waiting], [offered, this.nextButton()]);
  }

  /**
   * @param {Verdict} verdict
   * @param {Node} title
   * @param {State} state
   */
  async drawJudged(verdict, title, state) {
    const { replay } = this;
    const header = h("header", {}, title, gradeBadge(verdict));
    const again = () => this.tryAgain(verdict);
    const retry = verdict.mark && button(t("Try it again"), again, { look: "small primary" });
    const made = this.last.history[verdict.ply - 1];
    this.say([header, ...drawVerdict(verdict, made, state)], [retry, this.nextButton()]);
    replay.board.mark(parts.choiceOf(state, verdict.best), this.seat);
    if (verdict.move !== verdict.best) replay.board.mark(made, this.seat, "played");
    if (!verdict.shown) return;
    const lines = await drawShown(verdict, verdict.shown, replay.nameOf, this.showLine);
    if (header.isConnected) this.answer.append(lines);
  }
}

/**
 * @param {boolean} judging
 * @returns {Page}
 */
function pageThat(judging) {
  return async (root, visit) => {
    const record = visit.query.get("record") ?? "";
    const problem = new parts.Problem();
    const open = async () =>
      new ReviewPage(visit, judging, record, await lastState(record)).draw(root);
    if (record) await problem.guard(open);
    if (root.hasChildNodes()) return;
    const form = recordForm(keepOpened, record, problem);
    fill(root, h("div", { class: "study-narrow" }, parts.section(t("Open a record"), form)));
  };
}

export const review = pageThat(true);
export const replay = pageThat(false);
