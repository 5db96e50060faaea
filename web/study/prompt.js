// The question of a followed game, and the ways to answer it: typing, cards to tap, and buttons.
// They all write the same line.

import { SUIT_SIGNS, suitName } from "../board/card.js";
import { button, capitalised } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { palette } from "./palette.js";
import { Problem, playerName, seatNumbers } from "./parts.js";

/** @import { DoudizhuState, DurakState, State } from "../types.js" */

/**
 * @typedef {object} Followed the reply to `follow`
 * @property {string | null} ask
 * @property {string | null} question
 * @property {number} seat
 * @property {{line: string, text: string}[]} [words]
 * @property {string} [record] this and the rest once the opening questions are answered
 * @property {string} [position]
 * @property {number | null} [turn]
 * @property {string} [story]
 * @property {string} [outcome]
 * @property {boolean} [singly]
 * @property {boolean} [advise]
 */

const ASKS_SEAT = ["leader", "landlord", "turn", "owner", "shown"];
const ASKS_NUMBER = ["size", "deck", "bid", "factor", "show_factor", "handicap"];
const JOKERS = ["B", "R"];

/**
 * The cards that a state shows to be played, or on the table.
 * @param {Partial<DurakState> | Partial<DoudizhuState> | null} state
 */
function spentCards(state) {
  const played = state && "played" in state ? (state.played?.flat() ?? []) : [];
  const pairs = Array.isArray(state?.table) ? state.table : [];
  const table = pairs.flatMap(({ attack, cover }) => (cover ? [attack, cover] : attack));
  return [...(state?.discard ?? []), ...played, ...table];
}

export class Prompt {
  /** @type {Followed | null} */
  now = null;
  /** @type {string[]} */
  spent = [];
  /** What an empty line stands for. */
  advised = "";
  problem = new Problem();
  question = h("h2", { id: "follow-question", "aria-live": "polite" });
  tools = h("div", { class: "study-section", tabindex: -1 });
  /** Lines are told in the order of the taps, however slow the engine. */
  #queue = Promise.resolve();

  /**
   * @param {{seats: number, cards: string[]}} pack
   * @param {(line: string) => Promise<void>} tell fails if the line is refused
   */
  constructor({ seats, cards }, tell) {
    this.seats = seats;
    this.pack = cards;
    this.tell = tell;
    const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    this.input = h("input", {
      "aria-labelledby": "follow-question",
      placeholder: t("Tap or type"),
      ...typing,
    });
    this.input.addEventListener("input", () => this.#drawTools());
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const line = this.input.value.trim() || this.advised;
      // On one's own turn an empty line means the advice, so it must not pass before that comes.
      if (line || this.now?.ask !== "move" || this.now.turn !== this.now.seat) this.send(line);
    };
    const erase = () => this.#write(this.input.value.replace(/\S*\s*$/, ""));
    this.form = h(
      "form",
      { class: "study-line", onsubmit },
      this.input,
      button(t("Erase"), erase, { icon: "erase", look: "quiet icon-only" }),
      h("button", { class: "button primary" }, t("Enter")),
    );
    this.undo = button(t("Undo"), () => this.send("undo"), { icon: "undo", look: "small" });
    const header = h("header", {}, this.question, this.undo);
    this.element = h(
      "section",
      { class: "panel study-section follow-prompt" },
      header,
      this.form,
      this.tools,
      this.problem.element,
    );
  }

  /**
   * What was typed for a line that is refused is put back, to be mended.
   * @param {string} line
   * @param {string} [typed]
   */
  send(line, typed = this.input.value) {
    this.advised = "";
    this.input.value = "";
    const told = async () => {
      try {
        await this.tell(line);
      } catch (error) {
        this.#write(this.input.value || typed);
        throw error;
      }
    };
    const next = () => this.problem.guard(told);
    return (this.#queue = this.#queue.then(next, next));
  }

  /**
   * @param {Followed} now
   * @param {State | null} state
   * @param {string[]} lines told so far
   */
  show(now, state, lines) {
    this.now = now;
    this.spent = spentCards(state);
    this.advised = "";
    this.form.hidden = !now.ask;
    this.undo.disabled = !lines.length && !state?.ply;
    this.input.inputMode = ASKS_NUMBER.includes(now.ask ?? "") ? "numeric" : "text";
    fill(this.question, now.question ?? t("The game is over"));
    this.#drawTools();
  }

  /** @param {string} text */
  #write(text) {
    this.input.value = text;
    this.#drawTools();
  }

  /** @param {string} word */
  #add(word) {
    this.#write(`${this.input.value.trimEnd()} ${word} `.trimStart());
  }

  /** @param {string} card */
  #pick(card) {
    const { ask, singly } = this.now ?? {};
    const typed = this.input.value;
    // After "transfer" several cards may follow, and must come on one line.
    const whole =
      ask === "trump" ||
      ask === "wild" ||
      (ask === "move" && singly && /^\s*(\d:)?\s*$/.test(typed));
    if (whole) this.send(`${typed} ${card}`.trim(), typed);
    else this.#add(card);
  }

  #buttons() {
    const { ask = null, seat, words = [], singly } = this.now ?? {};
    const seats = seatNumbers(this.seats);
    /** @type {(label: string, action: () => unknown) => HTMLElement} */
    const chip = (label, action) => button(label, action, { look: "small", key: label });
    if (ASKS_SEAT.includes(ask ?? "")) {
      const players = seats.map((each) =>
        chip(each === seat ? t("You") : playerName(each), () => this.send(String(each))),
      );
      return ask === "shown" ? [chip(t("Nobody"), () => this.send("")), ...players] : players;
    }
    if (ask === "trump") {
      return Object.entries(SUIT_SIGNS).map(([suit, sign]) =>
        chip(`${sign} ${suitName(suit)}`, () => this.send(suit)),
      );
    }
    const stroke = chip(t("covered by /"), () => this.#add("/"));
    if (ask === "table" && new Set(this.pack).size === this.pack.length) return [stroke];
    const said = words.map(({ line, text }) =>
      chip(capitalised(text.trim()), () =>
        line.endsWith(" ") ? this.#add(line.trim()) : this.send(line),
      ),
    );
    const others =
      ask === "move" && singly && this.seats > 2 ? seats.filter((each) => each !== seat) : [];
    return [
      ...said,
      ...others.map((each) => chip(`${playerName(each)}:`, () => this.#write(`${each}: `))),
    ];
  }

  #drawTools() {
    const ask = this.now?.ask;
    const cards = ask && ![...ASKS_SEAT, ...ASKS_NUMBER, "reading"].includes(ask);
    const pack = ask === "wild" ? this.pack.filter((card) => !JOKERS.includes(card)) : this.pack;
    const typed = this.input.value.toUpperCase().split(/[\s/]+/);
    // A rank is wild wherever its cards are.
    const used = ask === "wild" ? [] : [...this.spent, ...typed];
    const row = ask === "reading" ? "stack follow-readings" : "row";
    keepingFocus(this.tools, () =>
      fill(
        this.tools,
        h("div", { class: row }, this.#buttons()),
        cards && pack.length > 0 && palette(pack, used, (card) => this.#pick(card)),
      ),
    );
  }
}
