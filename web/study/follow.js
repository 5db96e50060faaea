// Advice for a game that is played elsewhere. The engine keeps nothing, so the page keeps the lines
// told so far, and sends them all each time.

import { catalogue, request } from "../backend.js";
import { Board } from "../board/board.js";
import { button, capitalised, openDialog, toast } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { href } from "../router.js";
import { gameName } from "../spec.js";
import { load, save } from "../storage.js";
import { openRecordButton } from "./opening.js";
import * as parts from "./parts.js";
import { downloadRecord, saveGame } from "./past.js";
import { gamePicker, withoutRules } from "./picker.js";
import { Prompt } from "./prompt.js";

/** @import { Game, State } from "../types.js" */
/** @import { Followed } from "./prompt.js" */

const KEY = "follow";

/** @typedef {{id: string, game: string, from?: string, seat?: number, lines: string[]}} Sitting */

/** @param {Sitting | null} sitting */
function keep(sitting) {
  if (!save(KEY, sitting))
    toast(t("The browser has no room for this game: a reload would lose it."));
}

/**
 * @param {Omit<Sitting, "id">} sitting
 * @returns {Promise<Followed>}
 */
function ask({ game, from, seat, lines }) {
  return request("follow", { ...(from ? { from } : { game }), seat, lines });
}

/** @param {string} lines */
function inOneLine(lines) {
  return lines.trim().replaceAll("\n", " · ");
}

/**
 * The line that enters a move. Under wild cards `=` spares the question of which reading is meant.
 * @param {string} move
 * @param {State | null} state
 */
function lineFor(move, state) {
  return state && "wild" in state && state.wild ? `=${move}` : move;
}

class Following {
  board = new Board((move) => this.prompt.send(lineFor(move, this.state)));
  felt = h("div", { class: "study-felt", hidden: true }, this.board.element);
  story = h("p", { class: "follow-story muted study-note", role: "log" });
  advice = h("div", { class: "follow-advice", "aria-live": "polite", hidden: true });
  /** @type {Followed | null} */
  now = null;
  /** @type {State | null} */
  state = null;

  /**
   * @param {Sitting} sitting
   * @param {{seats: number, cards: string[]}} pack
   */
  constructor(sitting, pack) {
    this.sitting = sitting;
    this.names = parts.seatNumbers(pack.seats).map(parts.playerName);
    this.prompt = new Prompt(pack, (line) => this.tell(line));
  }

  /** @param {string} line */
  async tell(line) {
    const sitting = { ...this.sitting, lines: [...this.sitting.lines, line] };
    await this.show(await ask(sitting), sitting);
    keep(sitting);
  }

  /**
   * Changes nothing if it fails.
   * @param {Followed} now
   * @param {Sitting} sitting that led to it
   */
  async show(now, sitting) {
    const { position: record, seat, turn } = now;
    // Without cards there is nothing to hide, and the board takes the moves of both sides.
    const viewer = this.prompt.pack.length ? seat : (turn ?? seat);
    /** @type {State | null} */
    const state = record ? await request("state", { record, seat: viewer, open: true }) : null;
    this.now = now;
    this.state = state;
    this.sitting = sitting;
    this.names[seat - 1] = t("You");
    this.felt.hidden = !state;
    this.advice.hidden = true;
    const players = this.names.map((name) => ({ name }));
    if (state) this.board.show(state, { players, bottom: seat, locked: now.ask !== "move" });
    fill(this.story, inOneLine(now.story ?? "") || t("Enter each move, whoever makes it."));
    this.prompt.show(now, state, this.sitting.lines);
    if (state?.scores) this.finish(now, state);
    else if (state && now.advise) this.advise(now, state);
  }

  /**
   * @param {Followed} now
   * @param {State} state
   */
  async advise(now, state) {
    const problem = new parts.Problem();
    this.advice.hidden = false;
    fill(this.advice, parts.waitingSign(t("Thinking…")));
    await problem.guard(async () => {
      const { move, win, reason } = await request("hint", {
        record: now.position,
        seat: now.seat,
        level: "expert",
      });
      if (now !== this.now) return;
      const waits = move === "wait";
      const line = lineFor(move, state);
      const chance = win !== null && t("Win chance {percent}", { percent: parts.percent(win) });
      const notes = [chance, reason && capitalised(reason)].filter(Boolean).join(" · ");
      fill(
        this.advice,
        h(
          "div",
          { class: "row" },
          h("span", { class: "muted" }, t("Advice")),
          parts.moveChip(waits ? { move, text: t("Wait") } : parts.choiceOf(state, move)),
        ),
        !waits && button(t("I did this"), () => this.prompt.send(line), { look: "primary small" }),
        h("p", { class: "study-note" }, notes),
      );
      // Out of turn an empty line is another player's pass.
      if (now.turn === now.seat) this.prompt.advised = line;
    });
    if (now === this.now && problem.element.hasChildNodes()) fill(this.advice, problem.element);
  }

  /**
   * @param {Followed} now
   * @param {State} state
   */
  finish({ record = "", seat, outcome = "" }, { game, scores = [], points = [] }) {
    const { names } = this;
    saveGame({ id: this.sitting.id, record, game, seat, names, scores, points });
    this.advice.hidden = false;
    fill(
      this.advice,
      h(
        "h2",
        {},
        parts.resultText(scores, (each) => names[each - 1]),
      ),
      parts.linkButton(t("Review"), href("review", { record, seat }), "primary small"),
      outcome ? h("p", { class: "study-note" }, inOneLine(outcome)) : null,
    );
  }

  /**
   * @param {HTMLElement} root
   * @param {() => unknown} startAfresh
   */
  draw(root, startAfresh) {
    const download = () => {
      if (this.now?.record) downloadRecord(this.now.record, this.now.seat);
      else toast(t("There is no record until the opening questions are answered."));
    };
    const leave = () => {
      if (!this.now?.record || !this.now.ask) return startAfresh();
      const warning = h(
        "p",
        {},
        t("This game is not over. To go on with it later, download its record."),
      );
      const dialog = openDialog(
        t("Follow another game?"),
        warning,
        button(t("Download the record"), download, { icon: "download" }),
        button(t("New game"), () => (dialog.close(), startAfresh()), { look: "primary" }),
      );
    };
    const look = "small study-tool";
    const news = h(
      "section",
      { class: "panel study-section follow-news" },
      this.advice,
      this.story,
    );
    fill(
      root,
      parts.heading(
        t("Follow a game"),
        button(t("Download the record"), download, { icon: "download", look }),
        button(t("New game"), leave, { look: "small" }),
      ),
      h(
        "div",
        { class: "study-layout follow" },
        h("div", { class: "study-board" }, this.felt),
        h("div", { class: "study-side" }, news, this.prompt.element),
      ),
    );
  }
}

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {Sitting} sitting
 */
async function resume(root, games, sitting) {
  const [now, pack] = await Promise.all([ask(sitting), request("pack", { game: sitting.game })]);
  const following = new Following(sitting, pack);
  following.draw(root, () => {
    keep(null);
    drawStart(root, games, sitting.game);
  });
  await following.show(now, sitting);
}

/**
 * @param {HTMLElement} root
 * @param {Game[]} games
 * @param {string} game the spec that is chosen
 * @param {parts.Problem} [problem]
 */
function drawStart(root, games, game, problem = new parts.Problem()) {
  /** @param {Omit<Sitting, "id">} start */
  const begin = async (start) => {
    const sitting = { id: `follow-${Date.now()}`, ...start };
    await resume(root, games, sitting);
    keep(sitting);
  };
  /** @type {import("./opening.js").Destination} */
  const goOn = async (from, seat) => {
    const { game } = await request("state", { record: from, recent: 0 });
    await begin({ game, from, seat, lines: [] });
    return href("follow");
  };
  const start = (/** @type {string[]} */ lines) => problem.guard(() => begin({ game, lines }));
  const cards = games.find(({ name }) => name === gameName(game))?.cards;
  const form = h(
    "div",
    { class: "panel stack" },
    h(
      "p",
      {},
      t(
        "Playing with real cards, or in another app? Tap in your hand and each move as " +
          "it happens, and get advice on your turns.",
      ),
    ),
    h(
      "p",
      { class: "muted" },
      t("You are player 1, and the others are numbered in the order of play."),
    ),
    gamePicker(games, game, (spec) => drawStart(root, games, spec)),
    problem.element,
    h(
      "div",
      { class: "row" },
      button(t("Start from the deal"), () => start([]), { look: "primary" }),
      cards && button(t("The game is under way"), () => start(["midway"])),
    ),
  );
  fill(
    root,
    h(
      "div",
      { class: "study-narrow" },
      parts.heading(t("Follow a game"), openRecordButton(goOn)),
      form,
    ),
  );
}

/** @type {import("../router.js").Page} */
export async function follow(root) {
  // A followed game is a single deal, and always in free order.
  const games = withoutRules((await catalogue()).games, ["open", "order", "lead"]);
  const sitting = load(KEY, /** @type {Sitting | null} */ (null));
  const problem = new parts.Problem();
  if (Array.isArray(sitting?.lines)) await problem.guard(() => resume(root, games, sitting));
  if (!root.hasChildNodes()) drawStart(root, games, games[0].name, problem);
}
