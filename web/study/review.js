// A finished game: its replay with all hands and, for one seat, the coach's review.

import { catalogue, request } from "../backend.js";
import { button, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { language, t } from "../i18n.js";
import { icon } from "../icons.js";
import { href, setAddress } from "../router.js";
import { gameName } from "../spec.js";
import { Graph } from "./graph.js";
import { earlierParts, recordForm } from "./opening.js";
import * as parts from "./parts.js";
import { downloadRecord, pastGames, reviewAddress } from "./past.js";
import { Replay } from "./replay.js";
import { chanceAfter, drawSummary, drawVerdict, gradeOf, gradeSign } from "./verdicts.js";

/** @import { Page, Visit } from "../router.js" */
/** @import { State } from "../types.js" */
/** @import { Review } from "./verdicts.js" */

// One seed, so that a link gives everyone the same review; and time enough for a slow phone.
const EFFORT = { seed: 1, ms: 30000 };

/** @type {Map<string, Review>} */
const reviews = new Map();

class ReviewPage {
  /** @type {Review | null} */
  review = null;
  /** @type {Graph | null} */
  graph = null;
  /** @type {number[] | undefined} */
  scores;
  coach = h("div", { class: "stack review-coach" });
  choice = h("section", { class: "panel study-section review-choice" });

  /**
   * @param {Visit} visit
   * @param {boolean} judging whether to review at once
   */
  constructor({ query, signal }, judging) {
    this.query = query;
    this.judging = judging;
    /** The plies that a bot made for a person. */
    this.standIn = (query.get("stand_in")?.match(/\d+/g) ?? []).map(Number);
    /** @type {Replay} */
    this.replay = new Replay(signal, (state) => this.drawChoice(state));
  }

  /**
   * @param {HTMLElement} root
   * @param {string} record
   */
  async draw(root, record) {
    const { replay, query } = this;
    const [{ games }, last] = await Promise.all([catalogue(), replay.open(record)]);
    const seats = parts.seatNumbers(last.seats);
    const seat = seats.find((each) => each === Number(query.get("seat"))) ?? 1;
    replay.seat = seat;
    replay.names =
      query.get("names")?.split("\n") ??
      pastGames().games.find((game) => game.record === record)?.names ??
      [];
    this.scores = last.scores;
    const title = games.find(({ name }) => name === gameName(last.game))?.label ?? "";
    const players = seats.map((each) => ({ name: String(each), label: replay.nameOf(each) }));
    const whose = segments(t("Whose moves"), players, String(seat), (chosen) =>
      location.replace(this.addressOf(Number(chosen))),
    );
    const earlier = earlierParts(record).map((part, i) =>
      parts.linkButton(
        t("Earlier part {number}", { number: i + 1 }),
        href("review", { record: part, seat }),
      ),
    );
    const side = [
      this.choice,
      parts.section(t("Review"), this.coach, whose, earlier),
      parts.section(t("Moves"), replay.list),
    ];
    fill(
      root,
      parts.heading(title, this.tools()),
      h("div", { class: "study-layout" }, replay.element, h("div", { class: "study-side" }, side)),
    );
    this.listMoves();
    await replay.go(Number(query.get("ply")));
    if (this.judging) await this.judge();
    else this.offerReview();
  }

  /**
   * @param {number | null} seat
   * @param {number} [ply]
   */
  addressOf(seat, ply) {
    const { record, names } = this.replay;
    return reviewAddress(
      this.judging ? "review" : "replay",
      { record, seat, names, stand_in: this.standIn },
      ply,
    );
  }

  listMoves() {
    this.replay.listMoves((ply) => {
      const verdict = this.verdictOn(ply);
      if (!this.standIn.includes(ply)) return verdict && gradeSign(verdict);
      const label = t("A bot made this move");
      return h(
        "span",
        { class: "stand-in", role: "img", "aria-label": label, title: label },
        icon("bot"),
      );
    });
  }

  tools() {
    const { replay } = this;
    const analyse = () =>
      (location.hash = href("analyse", { record: replay.record, ply: replay.ply }));
    const download = () => downloadRecord(replay.record, replay.seat);
    const look = "small study-tool";
    return [
      button(t("Analyse from here"), analyse, { icon: "hint", look }),
      button(t("Download the record"), download, { icon: "download", look }),
      parts.copyLinkButton(),
    ];
  }

  /** @param {Node} [problem] */
  offerReview(problem) {
    const judge = button(t("Review these moves"), () => this.judge(), {
      look: "primary",
      icon: "graph",
    });
    fill(this.coach, problem, judge);
  }

  async judge() {
    const { record, seat } = this.replay;
    const key = JSON.stringify([record, seat, this.standIn, language()]);
    const problem = new parts.Problem();
    this.judging = true;
    fill(this.coach, parts.waitingSign(t("Judging each choice…")));
    await problem.guard(async () => {
      const review =
        reviews.get(key) ??
        (await request("review", { record, seat, stand_in: this.standIn, ...EFFORT }));
      if (!review.summary.hurried) reviews.set(key, review);
      this.drawReview(review);
    });
    if (!this.review) this.offerReview(problem.element);
  }

  /** @param {Review} review */
  drawReview(review) {
    const { replay } = this;
    const go = (/** @type {number} */ ply) => replay.go(ply);
    const points = this.pointsOf(review);
    this.review = review;
    this.graph = points.length > 1 ? new Graph(points, go) : null;
    fill(this.coach, this.graph?.element, drawSummary(review, go));
    this.listMoves();
    const untouched = !this.query.has("ply") && replay.ply === 0;
    go(untouched ? (review.turning_point ?? review.moves[0]?.ply ?? 1) - 1 : replay.ply);
  }

  /** @param {Review} review */
  pointsOf(review) {
    const { history, seat, nameOf } = this.replay;
    /** @type {import("./graph.js").Point[]} */
    const points = review.moves.flatMap((verdict) => {
      const { ply, mark } = verdict;
      const win = chanceAfter(verdict);
      const grade = `${gradeOf(verdict)}, ${parts.percent(win ?? 0)}`;
      const label = `${ply}. ${history[ply - 1].text}: ${grade}`;
      const from = (mark && verdict.win) || undefined;
      return win === null ? [] : [{ ply: ply - 1, win, from, label, mark }];
    });
    if (this.scores && seat) {
      const label = parts.resultText(this.scores, nameOf);
      points.push({ ply: history.length, win: this.scores[seat - 1], label, mark: null });
    }
    return points;
  }

  /** @param {number} ply */
  verdictOn(ply) {
    return this.review?.moves.find((verdict) => verdict.ply === ply);
  }

  /**
   * Tells of the move that was made from the position shown.
   * @param {State} state
   */
  async drawChoice(state) {
    const { seat, ply, history, nameOf } = this.replay;
    setAddress(this.addressOf(seat, ply));
    this.graph?.point(ply);
    const made = history[ply];
    if (!made) {
      const end = state.scores ? parts.resultText(state.scores, nameOf) : t("The record ends here");
      return fill(this.choice, h("h2", {}, end));
    }
    const verdict = this.verdictOn(ply + 1);
    const title = h("h2", {}, t("Move {ply}: {name}", { ply: ply + 1, name: nameOf(made.seat) }));
    const note =
      this.standIn.includes(ply + 1) && h("p", { class: "muted" }, t("A bot made this move"));
    if (!verdict) return fill(this.choice, title, parts.moveChip(made), note);
    const grade = h(
      "span",
      { class: `study-badge ${verdict.mark ?? (verdict.loss ? "" : "best")}` },
      gradeOf(verdict),
    );
    fill(this.choice, h("header", {}, title, grade), drawVerdict(verdict, made, state));
    if (!verdict.line || !verdict.mark) return;
    const line = await parts.drawLine(await this.replay.recordHere(), verdict.line);
    const summary = h("summary", { class: "muted study-note" }, t("Solved exactly"));
    this.choice.append(h("details", {}, summary, line));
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
    if (record) await problem.guard(() => new ReviewPage(visit, judging).draw(root, record));
    if (root.hasChildNodes()) return;
    const form = recordForm(
      (text, seat) => href("review", { record: text, seat }),
      record,
      problem,
    );
    fill(root, h("div", { class: "study-narrow" }, parts.section(t("Open a record"), form)));
  };
}

export const review = pageThat(true);
export const replay = pageThat(false);
