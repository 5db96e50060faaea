// The question of a followed game, and the ways to answer it: cards to tap, buttons, and typing.
// They all make a line for the engine. Enter sends only what can be seen in the box, so pressing it
// twice does no more than pressing it once.

import { SUIT_SIGNS, cardTile, isJoker, suitName, suitSign, withTiles } from "../../board/card.js";
import { moveLabel } from "../../board/words.js";
import { button, capitalised } from "../../controls.js";
import { fill, h, keepingFocus } from "../../dom.js";
import { labelled, t } from "../../i18n.js";
import { without } from "../draft.js";
import { palette } from "../palette.js";
import { Problem, coalesced, playerName, seatNumbers } from "../parts.js";
import { ownMove } from "./own-move.js";

/** @import { DoudizhuState, DurakState, State } from "../../types.js" */
/** @import { Followed } from "./sitting.js" */

const ASKS_SEAT = ["leader", "landlord", "turn", "owner", "shown"];
const ASKS_COUNT = ["size", "deck"];
const ASKS_NUMBER = [...ASKS_COUNT, "bid", "factor", "show_factor", "handicap"];
const STROKE = "/";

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

/**
 * Buttons take the place of the terminal's hints on what Enter means.
 * @param {string} question
 */
function withoutKeyHint(question) {
  return question.replace(/ ?[(（][^(（]*(Enter|回车)[^)）]*[)）]/, "");
}

export class Prompt {
  /** @type {Followed | null} */
  now = null;
  /** @type {(State & {hand?: string[] | null}) | null} */
  state = null;
  /** Whether the question is an earlier one. Then even a single card waits for Enter. */
  isEarlier = false;
  /** Who is said to have laid the next card, or 0. */
  #who = 0;
  /** @type {{line: string, text: string} | null} a word that the tapped cards follow */
  #word = null;
  /** @type {string[]} the cards that are tapped and not yet sent, and the strokes between them */
  #picked = [];
  /** @type {string | null} the move that the counter was last told of */
  #announced = null;
  /** Lines are told in the order of the taps, however slow the engine. */
  #queue = Promise.resolve();
  problem = new Problem();
  question = h("h2", { id: "follow-question", "aria-live": "polite" });
  #tools = h("div", { class: "study-section", tabindex: -1 });
  #tiles = h("p", { class: "follow-cards follow-picked" });
  #enter = h("button", { class: "button primary" }, t("Confirm"));

  /**
   * @param {{seats: number, cards: string[]}} pack
   * @param {(line: string) => Promise<void>} tell fails if the line is refused
   */
  constructor({ seats, cards }, tell) {
    this.seats = seats;
    this.pack = cards;
    this.suited = new Set(cards).size === cards.length;
    this.tell = tell;
    const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    this.input = h("input", {
      "aria-labelledby": "follow-question",
      placeholder: t("Tap or type"),
      ...typing,
    });
    this.input.addEventListener("input", () => this.#drawBox());
    this.input.addEventListener("keydown", ({ key }) => {
      if (key === "Backspace" && !this.input.value) this.#erase();
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.#hasAnswer()) this.#submit();
    };
    const erase = button(t("Erase"), () => this.#erase(), {
      icon: "erase",
      look: "quiet icon-only",
      repeats: true,
    });
    this.form = h("form", { class: "study-line", onsubmit }, this.input, erase, this.#enter);
    const look = "small icon-only";
    this.undo = button(t("Undo"), () => this.answer("undo"), { icon: "undo", look });
    this.redo = button(t("Redo"), () => this.answer("redo"), {
      icon: "undo",
      look: `${look} mirrored`,
    });
    this.element = h(
      "section",
      { class: "panel study-section follow-prompt" },
      h("header", {}, this.question, this.undo, this.redo),
      this.#tools,
      this.form,
      this.#tiles,
      this.problem.element,
    );
  }

  /**
   * Sends a line that answers the question now shown. It is dropped if its turn comes only after
   * the game has moved on, as that of a second tap does.
   * @param {string} line
   */
  answer(line) {
    const { now } = this;
    return this.#send(line, () => this.now === now);
  }

  /**
   * @param {Followed} now
   * @param {State | null} state
   */
  show(now, state) {
    if (now.ask !== this.now?.ask) this.clear();
    this.now = now;
    this.state = state;
    this.form.hidden = !now.ask || [...ASKS_SEAT, "reading"].includes(now.ask);
    this.undo.disabled = !now.undo;
    this.redo.disabled = !now.redo;
    this.input.inputMode = ASKS_NUMBER.includes(now.ask ?? "") ? "numeric" : "text";
    const question =
      now.ask === "table" && this.suited ? t("What lies on the table?") : now.question;
    fill(this.question, withoutKeyHint(question ?? t("The game is over")));
    this.#draw();
  }

  /**
   * What was entered for a line that is refused is put back, to be mended.
   * @param {string} line
   * @param {() => boolean} isDue
   */
  #send(line, isDue) {
    const [who, word, picked, typed] = [this.#who, this.#word, this.#picked, this.input.value];
    this.clear();
    this.input.value = "";
    this.#draw();
    const told = async () => {
      try {
        await this.tell(line);
      } catch (error) {
        if (!this.#hasAnswer()) {
          [this.#who, this.#word, this.#picked, this.input.value] = [who, word, picked, typed];
          this.#draw();
        }
        throw error;
      }
    };
    const next = async () => {
      if (isDue()) await this.problem.guard(told);
      this.problem.element.scrollIntoView({ block: "nearest" });
    };
    return (this.#queue = this.#queue.then(next, next));
  }

  /** Forgets what has been tapped. */
  clear() {
    this.#who = 0;
    this.#word = null;
    this.#picked = [];
  }

  #hasAnswer() {
    return this.#picked.length > 0 || this.input.value.trim() !== "";
  }

  /** @param {string[]} words */
  #byWho(words) {
    return [this.#who ? `${this.#who}:` : "", ...words].join(" ").trim();
  }

  /** What is in the box. */
  #line() {
    return this.#byWho([this.#word?.line.trim() ?? "", ...this.#picked, this.input.value]);
  }

  #submit() {
    return this.#send(this.#line(), () => true);
  }

  /** Tells the counter of the move in the box, as the board does of the cards that are picked. */
  announceMove = coalesced(async () => {
    const { now } = this;
    const move = await ownMove(this.isEarlier ? null : now, this.#line());
    if (now !== this.now || !(move || this.#announced)) return;
    this.#announced = move;
    this.element.dispatchEvent(new CustomEvent("pick", { detail: move, bubbles: true }));
  });

  #erase() {
    if (this.input.value) this.input.value = this.input.value.replace(/\S*\s*$/, "");
    else if (this.#picked.length) this.#picked = this.#picked.slice(0, -1);
    else this.clear();
    this.#draw();
  }

  /** @param {string} card */
  #pick(card) {
    const { ask, singly } = this.now ?? {};
    const alone = !this.#word && !this.#hasAnswer();
    if ((ask === "trump" || ask === "wild") && !this.isEarlier) return this.answer(card);
    if (ask === "move" && singly && alone && !this.isEarlier)
      return this.#send(this.#byWho([card]), () => this.now?.ask === ask);
    this.#picked = [...this.#picked, card];
    return this.#draw();
  }

  /**
   * @param {string} label
   * @param {string} line
   */
  #chip(label, line) {
    const chip = button(label, () => this.answer(line), { look: "small", key: label });
    fill(chip, withTiles(label));
    return chip;
  }

  /**
   * A button that stays pressed until the card that it goes with is sent.
   * @param {string} label
   * @param {boolean} pressed
   * @param {() => unknown} toggle
   */
  #toggle(label, pressed, toggle) {
    const chip = button(label, () => (toggle(), this.#draw()), { look: "small", key: label });
    chip.setAttribute("aria-pressed", String(pressed));
    return chip;
  }

  #moveButtons() {
    const { ask, seat, words = [], singly } = this.now ?? {};
    const said = words.map((word) => {
      const label = capitalised(word.text.trim());
      const pressed = this.#word?.line === word.line;
      if (word.line.endsWith(" "))
        return this.#toggle(label, pressed, () => (this.#word = pressed ? null : word));
      // The empty line is everybody's `done`.
      return this.#chip(label, this.#who ? this.#byWho([word.line || "done"]) : word.line);
    });
    const named = ask === "move" && singly && this.seats > 2;
    const others = seatNumbers(named ? this.seats : 0).filter((each) => each !== seat);
    const players = others.map((each) => {
      const pressed = this.#who === each;
      const label = labelled(playerName(each), "").trim();
      return this.#toggle(label, pressed, () => (this.#who = pressed ? 0 : each));
    });
    return [...said, ...players];
  }

  #buttons() {
    const { ask = null, seat, words = [] } = this.now ?? {};
    if (ASKS_SEAT.includes(ask ?? "")) {
      const players = seatNumbers(this.seats).map((each) =>
        this.#chip(each === seat ? t("You") : playerName(each), String(each)),
      );
      return ask === "shown" ? [this.#chip(t("Nobody"), ""), ...players] : players;
    }
    const nothing = !this.#picked.length && this.#chip(t("No cards"), "");
    const stroke = () => ((this.#picked = [...this.#picked, STROKE]), this.#draw());
    switch (ask) {
      case "trump":
        return Object.entries(SUIT_SIGNS).map(([suit, sign]) => {
          const chip = this.#chip(suitName(suit), sign);
          chip.prepend(suitSign(suit));
          return chip;
        });
      case "reading":
        return words.map(({ line, text, move }) => {
          const chip = this.#chip(text, line);
          if (move) fill(chip, moveLabel(move, this.state?.game ?? ""));
          return chip;
        });
      case "table":
        return [nothing || (this.suited && button(t("covered by /"), stroke, { look: "small" }))];
      case "discard":
        return [nothing];
      case "kitty":
        return [this.now?.record && this.#chip(t("I did not see it"), "?")];
      default:
        return this.#moveButtons();
    }
  }

  #keypad() {
    const keys = [..."1234567890"].map((digit) =>
      button(digit, () => ((this.input.value += digit), this.#drawBox()), { key: digit }),
    );
    return h("div", { class: "follow-keypad", "data-repeats": true }, keys);
  }

  #palette() {
    const ask = this.now?.ask;
    if (!ask || !this.pack.length || [...ASKS_SEAT, ...ASKS_NUMBER, "reading"].includes(ask))
      return ASKS_COUNT.includes(ask ?? "") && this.#keypad();
    const onPick = (/** @type {string} */ card) => this.#pick(card);
    // A rank is wild wherever its cards are.
    if (ask === "wild")
      return palette(
        this.pack.filter((card) => !isJoker(card)),
        [],
        onPick,
      );
    const used = [...spentCards(this.state), ...this.#picked];
    return palette(
      this.pack,
      used,
      onPick,
      this.suited ? without(this.state?.hand ?? [], used) : [],
    );
  }

  #drawBox() {
    const cards = this.#picked.filter((each) => each !== STROKE);
    fill(
      this.#tiles,
      this.#word && capitalised(this.#word.text.trim()),
      this.#picked.map((each) => (each === STROKE ? each : cardTile(each))),
      cards.length > 0 && h("output", { "aria-label": t("Cards tapped") }, cards.length),
    );
    this.#enter.disabled = !this.#hasAnswer();
    this.announceMove();
  }

  #draw() {
    const buttons = h("div", { class: "follow-words", "data-ask": this.now?.ask }, this.#buttons());
    keepingFocus(this.#tools, () => fill(this.#tools, buttons, this.#palette()));
    this.#drawBox();
  }
}
