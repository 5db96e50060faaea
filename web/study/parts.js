// Small pieces that the study pages share.

import { request } from "../backend.js";
import { moveLabel } from "../board/words.js";
import { attempt, button, messageOf } from "../controls.js";
import { fill, h } from "../dom.js";
import { signed } from "../figures.js";
import { commaList, language, t } from "../i18n.js";
import { icon } from "../icons.js";
import { href } from "../router.js";
import { copyLink } from "../sharing.js";

/** @import { Child } from "../dom.js" */
/** @import { MadeMove, Move, State } from "../types.js" */

/** @param {number} seat */
export function playerName(seat) {
  return t("Player {seat}", { seat });
}

/**
 * A name without the level that follows a bot's.
 * @param {string} name
 */
export function shortName(name) {
  return name.split(" · ")[0];
}

/** @param {number} seats */
export function seatNumbers(seats) {
  return Array.from({ length: seats }, (_, i) => i + 1);
}

/** @param {number} time in milliseconds since 1970 */
export function whenOf(time) {
  return new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
}

/**
 * How a game ended for one seat.
 * @param {number[]} scores
 * @param {number} seat
 * @returns {"win" | "draw" | "loss" | "void"} "void" for a deal that was thrown in
 */
export function outcomeOf(scores, seat) {
  if (scores.every((score) => score === 0)) return "void";
  return scores[seat - 1] === 1 ? "win" : scores[seat - 1] === 0 ? "loss" : "draw";
}

/**
 * @param {string} outcome from outcomeOf or the solver
 */
export function outcomeBadge(outcome) {
  const labels = { win: t("Win"), draw: t("Draw"), loss: t("Loss"), void: t("No game") };
  const label = /** @type {Record<string, string>} */ (labels)[outcome] ?? t("Unknown");
  return h("span", { class: `study-badge ${outcome}` }, label);
}

/**
 * How a finished game ended for one seat, with its points where those count.
 * @param {{scores?: number[], points?: number[]}} result
 * @param {number} seat
 * @param {{stakes: boolean}} game
 */
export function resultBadge({ scores = [], points = [] }, seat, { stakes }) {
  const badge = outcomeBadge(outcomeOf(scores, seat));
  if (stakes) badge.append(` ${signed(points[seat - 1])}`);
  return badge;
}

/**
 * Who won a finished game, in words.
 * @param {number[]} scores
 * @param {(seat: number) => string} nameOf
 */
export function resultText(scores, nameOf) {
  const winners = seatNumbers(scores.length).filter((seat) => outcomeOf(scores, seat) === "win");
  if (winners.length) return t("Won by: {names}", { names: commaList(winners.map(nameOf)) });
  return outcomeOf(scores, 1) === "void" ? t("No game") : t("Draw");
}

/**
 * One of a state's legal moves, or the advice to wait.
 * @param {State} state
 * @param {string} move
 * @returns {Move}
 */
export function choiceOf(state, move) {
  const text = move === "wait" ? t("Wait") : move;
  return state.choices.find((choice) => choice.move === move) ?? { move, text };
}

/**
 * @param {string} record
 * @param {string[]} line moves that go on from it
 */
export function withLine(record, line) {
  return `${record}\nmoves: ${line.join(", ")}\n`;
}

/**
 * The position after a line, with just the line's moves as its history.
 * @param {string} record
 * @param {string[]} line moves that go on from it
 * @returns {Promise<State>}
 */
function lineState(record, line) {
  return request("state", { record: withLine(record, line), recent: line.length, open: true });
}

/**
 * The moves of a line as they would be made.
 * @param {string} record
 * @param {string[]} line
 */
export async function movesOf(record, line) {
  return (await lineState(record, line)).history;
}

/**
 * @typedef {object} LineLook
 * @property {string} [game] its spec, without which a small game's moves are not put in words
 * @property {(seat: number) => string} [nameOf]
 * @property {(count: number) => unknown} [onPick] makes each move a button; counts from 1
 * @property {string} [label]
 */

/**
 * Moves in a row. Each run of one player's moves has that player's name and colour.
 * @param {MadeMove[]} moves
 * @param {LineLook} [look]
 */
export function lineOf(moves, look = {}) {
  const { game = "", nameOf = playerName, onPick, label = t("Best play") } = look;
  const items = moves.map((move, i) => {
    const name = h(
      "bdi",
      { class: move.seat === moves[i - 1]?.seat && "unseen" },
      shortName(nameOf(move.seat)),
    );
    const onclick = () => attempt(() => onPick?.(i + 1));
    const step = onPick
      ? h("button", { type: "button", onclick }, name, moveLabel(move, game))
      : h("span", {}, name, moveLabel(move, game));
    return h("li", { "--seat": move.seat }, step);
  });
  return h("ol", { class: "best-line", "aria-label": label, "data-repeats": true }, items);
}

/**
 * Best play from a record, drawn as moves.
 * @param {string} record
 * @param {string[]} line
 * @param {LineLook} [look]
 */
export async function drawLine(record, line, look) {
  const { game, history } = await lineState(record, line);
  return lineOf(history, { game, ...look });
}

/**
 * Makes a task safe to call at any rate: calls that come while it runs cause one more run. If it
 * fails, the error is shown.
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
  let running = false;
  let due = false;
  return async () => {
    due = true;
    if (running) return;
    running = true;
    try {
      while (due) {
        due = false;
        await attempt(task);
      }
    } finally {
      running = false;
    }
  };
}

/** A place for an error that should stay in sight beside the input that caused it. */
export class Problem {
  element = h("p", { class: "study-problem", role: "alert" });

  /**
   * Runs an action, and shows why if it fails.
   * @param {() => unknown} action
   */
  async guard(action) {
    fill(this.element);
    try {
      await action();
    } catch (error) {
      fill(this.element, messageOf(error));
      if (!(error instanceof Error && "code" in error)) throw error; // a fault, not a refusal
    }
  }
}

/** @param {string} text */
export function waitingSign(text) {
  return h("p", { class: "study-waiting muted", role: "status" }, text);
}

/**
 * A titled box.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function section(title, ...content) {
  return h("section", { class: "panel study-section" }, h("h2", {}, title), ...content);
}

/**
 * A page's title, with its buttons beside it.
 * @param {string} title
 * @param {...(Child | Child[])} tools
 */
export function heading(title, ...tools) {
  const row = h("div", { class: "row" }, ...tools);
  // A page whose board fills a phone's screen has no top bar, so this is its way out.
  const out = { class: "button quiet study-back", href: href(""), "aria-label": t("Games") };
  return h("div", { class: "study-heading" }, h("a", out, icon("back")), h("h1", {}, title), row);
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} address
 * @param {string} [look]
 */
export function linkButton(label, address, look = "small") {
  return h("a", { class: `button ${look}`, href: address }, label);
}

export function copyLinkButton() {
  const copy = () => copyLink(location.href);
  return button(t("Copy link"), copy, { icon: "link", look: "small study-tool" });
}
