// Playing a puzzle out: the engine judges each move, and answers it with the best defence.

import { request } from "../../backend.js";
import { withTiles } from "../../board/card.js";
import { button } from "../../controls.js";
import { fill, h, keepingFocus } from "../../dom.js";
import { signed } from "../../figures.js";
import { t } from "../../i18n.js";
import { href } from "../../router.js";
import * as parts from "../parts.js";
import { Replay } from "../replay.js";
import { progressIn } from "./progress.js";

/** @import { Child } from "../../dom.js" */
/** @import { Stake } from "./progress.js" */

const REPLY_MS = 600; // for the eye to follow the defence

/**
 * @typedef {object} Puzzle the reply to `puzzle`
 * @property {string} record
 * @property {number} turn
 * @property {number} rating
 * @property {string[]} themes
 * @property {string[]} solution
 * @property {string} reason
 */
/** @typedef {{moves: string[], line: string[]}} Step the moves so far, and best play from there */

export class Attempt {
  /** Counts the fresh starts, so that a defence that is under way can tell that it is too late. */
  round = 0;
  /** @type {Step[]} the won positions before each of the solver's moves */
  earlier = [];
  /** Whether there has been no slip, no hint and no look at the solution. */
  flawless = true;
  element = h("section", { class: "panel study-section puzzle-status", tabindex: -1 });
  title = h("h2", { "aria-live": "polite" });
  score = h("p", { class: "puzzle-score muted" });
  buttons = h("div", { class: "row" });
  detail = h("div", { class: "study-section study-note", role: "status" });

  /**
   * @param {Puzzle} puzzle
   * @param {{stake: Stake, themes: string[], next: () => unknown}} setting `themes` are in words
   * @param {AbortSignal} signal
   */
  constructor(puzzle, { stake, themes, next }, signal) {
    this.puzzle = puzzle;
    this.stake = stake;
    this.themes = themes;
    this.next = next;
    /** @type {Step} */
    this.step = { moves: [], line: puzzle.solution };
    this.replay = new Replay(
      signal,
      () => {},
      (move) => this.play(move),
    );
    this.replay.seat = puzzle.turn;
    this.replay.names = [1, 2].map((seat) => (seat === puzzle.turn ? t("You") : "Kibitz"));
    fill(this.element, h("header", {}, this.title, this.score), this.buttons, this.detail);
  }

  /** @param {string[]} moves */
  recordAfter(moves) {
    const { record } = this.puzzle;
    return moves.length ? parts.withLine(record, moves) : record;
  }

  /** @param {Step} step */
  async show(step) {
    const state = await this.replay.open(this.recordAfter(step.moves));
    this.step = step;
    await this.replay.go(Infinity);
    return state;
  }

  async restart() {
    this.earlier = [];
    await this.resume({ moves: [], line: this.puzzle.solution });
  }

  /** @param {Step} step a won position */
  async resume(step) {
    this.round++;
    this.replay.locked = false;
    this.replay.controls.hidden = true;
    await this.show(step);
    this.drawPlaying();
  }

  giveUpFlawless() {
    this.flawless = false;
    this.stake.settle(false);
  }

  /** @param {string} move */
  async play(move) {
    const { puzzle, replay, step: before } = this;
    const round = ++this.round;
    const current = () => round === this.round && !replay.signal.aborted;
    const moves = [...before.moves, move];
    this.stake.touch();
    const { status, fault, line } = await request("puzzle", { from: puzzle.record, moves });
    if (status === "failed") this.giveUpFlawless();
    if (!current()) return;
    if (!replay.locked) this.earlier.push(before);
    replay.locked = status === "failed";
    let state = await this.show({ moves, line });
    if (status === "failed") await this.drawSlip(fault, before.moves, [move, ...line]);
    while (state.turn && state.turn !== puzzle.turn && current()) {
      await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
      if (!current()) return;
      const [reply, ...rest] = this.step.line;
      state = await this.show({ moves: [...this.step.moves, reply], line: rest });
    }
    if (!current() || status === "failed") return;
    if (state.turn) this.drawPlaying();
    else this.drawSolved();
  }

  drawPlaying() {
    const begun = this.step.moves.length > 0;
    const unrated = this.flawless && !this.stake.isOpen;
    this.tell(
      begun ? "win" : "",
      begun ? t("Right") : t("Find the only move that wins"),
      begun
        ? t("You are still winning. Go on.")
        : t("All is in the open, and the defence is perfect."),
      unrated && t("You have seen this puzzle before, so it is not rated."),
    );
    this.offer(
      button(t("Hint"), () => this.hint(), { icon: "hint", key: "hint" }),
      button(t("Solution"), () => this.reveal(), { key: "solution" }),
      button(t("Next puzzle"), this.next, { key: "next" }),
    );
  }

  /**
   * @param {string} fault
   * @param {string[]} before the moves that led to the slip
   * @param {string[]} line the slip, and its refutation
   */
  async drawSlip(fault, before, line) {
    const { round } = this;
    const drawn = await this.drawLine(before, line);
    if (round !== this.round) return;
    const back = () => this.resume(this.earlier.pop() ?? this.step);
    this.tell("loss", t("That lets the win slip"), fault, drawn);
    this.offer(
      button(t("Take back"), back, { icon: "undo", look: "primary", key: "back" }),
      button(t("Solution"), () => this.reveal(), { key: "solution" }),
      button(t("Next puzzle"), this.next, { key: "next" }),
    );
  }

  drawSolved() {
    const clean = this.flawless && this.stake.isOpen;
    const excuse = this.flawless ? t("Solved, at second sight") : t("Solved, with help");
    this.stake.settle(true);
    this.tell(clean ? "win" : "", clean ? t("Solved!") : excuse, this.puzzle.reason, this.chips());
    this.offerAfterwards();
  }

  offerAfterwards() {
    const analysis = href("analyse", { record: this.puzzle.record });
    this.offer(
      button(t("Try again"), () => this.restart(), { key: "again" }),
      button(t("Analyse"), () => (location.hash = analysis), { icon: "graph", look: "icon-only" }),
      button(t("Next puzzle"), this.next, { look: "primary", key: "next" }),
    );
  }

  chips() {
    const chips = this.themes.map((theme) => h("li", {}, theme));
    return chips.length > 0 && h("ul", { class: "chips", "aria-label": t("Themes") }, chips);
  }

  /**
   * A line whose moves can be tapped, to see the board after each.
   * @param {string[]} before
   * @param {string[]} line
   */
  drawLine(before, line) {
    const { nameOf } = this.replay;
    const onPick = (/** @type {number} */ count) => this.browse(before, line, count);
    return parts.drawLine(this.recordAfter(before), line, { nameOf, onPick });
  }

  /**
   * @param {string[]} before
   * @param {string[]} line
   * @param {number} count of its moves to show as made
   */
  async browse(before, line, count) {
    this.round++;
    this.replay.locked = true;
    const { ply } = await this.replay.open(this.recordAfter([...before, ...line]));
    await this.replay.go(ply - line.length + count);
  }

  /**
   * @param {string} mood
   * @param {string} title
   * @param {...Child} details
   */
  tell(mood, title, ...details) {
    const { points, streak } = progressIn(this.stake.game);
    const { change } = this.stake;
    const sign = change && h("b", { class: change > 0 ? "up" : "down" }, ` ${signed(change)}`);
    this.element.dataset.mood = mood;
    fill(this.title, title);
    fill(
      this.score,
      h("span", {}, t("You: {points}", { points: Math.round(points) }), sign || null),
      h("span", {}, t("Streak {streak}", { streak })),
    );
    fill(
      this.detail,
      details.map((each) => (typeof each === "string" ? h("p", {}, withTiles(each)) : each)),
    );
    this.element.parentElement?.scrollTo(0, 0);
    this.element.dispatchEvent(new Event("progress"));
  }

  /** @param {...Child} buttons */
  offer(...buttons) {
    keepingFocus(this.element, () => fill(this.buttons, buttons));
  }

  async hint() {
    const { step, replay } = this;
    const [move] = await parts.movesOf(this.recordAfter(step.moves), step.line.slice(0, 1));
    if (step !== this.step || move?.seat !== this.puzzle.turn) return;
    this.giveUpFlawless();
    replay.board.suggest(move.move);
    this.tell("", t("Hint"), parts.lineOf([move], { nameOf: replay.nameOf }));
  }

  async reveal() {
    const { solution, reason } = this.puzzle;
    this.giveUpFlawless();
    this.replay.controls.hidden = false;
    await this.browse([], solution, 1);
    this.tell("", t("Solution"), reason, await this.drawLine([], solution), this.chips());
    this.offerAfterwards();
  }
}
