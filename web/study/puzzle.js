// Puzzles: an endgame in which one first move wins, played out against the solver.

import { catalogue, request } from "../backend.js";
import { button, segments } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { href, setAddress } from "../router.js";
import { load, save } from "../storage.js";
import * as parts from "./parts.js";
import { gamePicker, withoutRules } from "./picker.js";
import { Replay } from "./replay.js";

/** @import { State } from "../types.js" */

const REPLY_MS = 600; // for the eye to follow the defence
const SEEDS = 1e6;
const MOOT_RULES = [
  ...["players", "open"],
  ...["bidding", "allpass", "double", "show", "cap", "shuffle"].map((name) => `doudizhu:${name}`),
];

/** @typedef {{game: string, difficulty: string, seed?: string}} Choice */

class Attempt {
  /** Counts the fresh starts, so that a defence that is under way can tell that it is too late. */
  round = 0;
  /** @type {string[]} the position before each of the solver's moves */
  earlier = [];
  lost = false;
  helped = false;
  element = h("section", { class: "panel study-section puzzle-status", tabindex: -1 });
  status = h("div", { class: "study-section", role: "status" });
  buttons = h("div", { class: "row" });

  /**
   * @param {{record: string, turn: number}} puzzle
   * @param {() => unknown} next
   * @param {AbortSignal} signal
   */
  constructor({ record, turn }, next, signal) {
    this.start = record;
    this.seat = turn;
    this.next = next;
    this.replay = new Replay(
      signal,
      () => {},
      (move) => this.play(move),
    );
    this.replay.seat = turn;
    this.replay.names = [1, 2].map((seat) => (seat === turn ? t("You") : "Kibitz"));
    fill(this.element, this.status, this.buttons);
  }

  /** @param {string} record */
  async show(record) {
    const state = await this.replay.open(record);
    await this.replay.go(Infinity);
    return state;
  }

  async restart() {
    this.earlier = [];
    await this.resume(this.start);
  }

  /** @param {string} record a won position */
  async resume(record) {
    this.round++;
    this.lost = this.replay.locked = false;
    this.replay.controls.hidden = true;
    this.report(await this.show(record));
  }

  /** @param {string} move */
  async play(move) {
    const before = this.replay.record;
    const round = ++this.round;
    const current = () => round === this.round && !this.replay.signal.aborted;
    let { record } = await request("play", { record: before, move });
    if (!this.lost) this.earlier.push(before);
    let state = await this.show(record);
    while (state.turn && current()) {
      const defending = state.turn !== this.seat;
      const pause = new Promise((resolve) => setTimeout(resolve, defending ? REPLY_MS : 0));
      const [{ value, line }] = await Promise.all([request("solve", { record }), pause]);
      if (!current()) return;
      this.lost ||= value !== "unknown" && value !== (defending ? "loss" : "win");
      if (!defending) break;
      const reply = line[0] ?? (await request("analyse", { record, level: "expert" })).best;
      record = parts.withLine(record, [reply]);
      state = await this.show(record);
    }
    if (current()) this.report(state);
  }

  /** @param {State} state */
  report({ scores }) {
    const solved = scores && parts.outcomeOf(scores, this.seat) === "win";
    if (solved) {
      this.tell(
        "win",
        t("Solved!"),
        this.helped
          ? t("Try the next one without help.")
          : t("Perfect defence could not stop you."),
      );
    } else if (scores || this.lost) {
      this.tell(
        "loss",
        scores ? t("Not solved") : t("That lets the win slip"),
        t("Take the move back, or see the solution."),
      );
    } else if (this.earlier.length) {
      this.tell("win", t("Right"), t("You are still winning. Go on."));
    } else {
      this.tell(
        "",
        t("Find the only move that wins"),
        t("All is in the open, and the defence is perfect."),
      );
    }
    const back = () => this.resume(this.earlier.pop() ?? this.start);
    const failed = !solved && (scores || this.lost);
    this.offer(
      failed && button(t("Take back"), back, { icon: "undo", look: "primary" }),
      !scores && !failed && button(t("Hint"), () => this.hint(), { icon: "hint", key: "hint" }),
      !solved && button(t("Solution"), () => this.reveal(), { key: "solution" }),
      button(t("Next puzzle"), this.next, { look: solved ? "primary" : "", key: "next" }),
    );
  }

  /**
   * @param {string} mood
   * @param {string} title
   * @param {Node | string} detail
   */
  tell(mood, title, detail) {
    this.element.dataset.mood = mood;
    fill(this.status, h("h2", {}, title), h("div", { class: "muted" }, detail));
  }

  /** @param {...import("../dom.js").Child} buttons */
  offer(...buttons) {
    keepingFocus(this.element, () => fill(this.buttons, buttons));
  }

  async hint() {
    const { record } = this.replay;
    const { turn, line } = await request("solve", { record });
    if (record !== this.replay.record || turn !== this.seat || !line.length) return;
    this.helped = true;
    this.replay.board.suggest(line[0]);
    this.tell("", t("Hint"), await parts.drawLine(record, line.slice(0, 1)));
  }

  async reveal() {
    const { start, replay } = this;
    this.round++;
    const { line } = await request("solve", { record: start });
    this.helped = replay.locked = true;
    replay.controls.hidden = false;
    const { ply } = await replay.open(parts.withLine(start, line));
    await replay.go(ply - line.length + 1);
    this.tell("", t("Solution"), await parts.drawLine(start, line));
    this.offer(
      button(t("Try again"), () => this.restart(), { icon: "undo" }),
      parts.linkButton(t("Analyse"), href("analyse", { record: start }), ""),
      button(t("Next puzzle"), this.next, { look: "primary", key: "next" }),
    );
  }
}

/** @type {import("../router.js").Page} */
export async function puzzle(root, { query, signal }) {
  const offered = (await catalogue()).games.filter(({ puzzles }) => puzzles);
  const games = withoutRules(offered, MOOT_RULES);
  if (signal.aborted) return;
  const last = load("puzzle", /** @type {Partial<Choice>} */ ({}));
  const game = query.get("game") ?? String(last.game ?? games[0].name);
  const difficulty = query.get("difficulty") ?? String(last.difficulty ?? "easy");
  const seed = query.get("seed") ?? String(Math.floor(Math.random() * SEEDS));
  const go = (/** @type {Partial<Choice>} */ changes) =>
    (location.hash = href("puzzle", { game, difficulty, ...changes }));
  const levels = [
    { name: "easy", label: t("Easy") },
    { name: "medium", label: t("Medium") },
    { name: "hard", label: t("Hard") },
  ];
  const problem = new parts.Problem();
  const choices = h(
    "section",
    { class: "panel study-section" },
    problem.element,
    gamePicker(games, game, (spec) => go({ game: spec })),
    segments(t("Difficulty"), levels, difficulty, (name) => go({ difficulty: name })),
  );
  const stage = h(
    "div",
    { class: "study-board" },
    h("div", { class: "study-felt" }, parts.waitingSign(t("Dealing…"))),
  );
  const side = h("div", { class: "study-side" }, choices);
  setAddress(href("puzzle", { game, difficulty, seed }));
  fill(
    root,
    parts.heading(t("Puzzle {seed}", { seed }), parts.copyLinkButton()),
    h("div", { class: "study-layout" }, stage, side),
  );
  await problem.guard(async () => {
    const attempt = new Attempt(
      await request("puzzle", { game, difficulty, seed }),
      () => go({}),
      signal,
    );
    save("puzzle", { game, difficulty });
    stage.replaceWith(attempt.replay.element);
    side.prepend(attempt.element);
    await attempt.restart();
  });
  stage.remove();
}
