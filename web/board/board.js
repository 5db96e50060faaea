// The board: draws a `state` of any game, offers its moves, and calls back with the one chosen.
// It fills the element that it is put in, which needs a height (at least 340 px).

import { announce, messageOf, toast } from "../controls.js";
import { classes, fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { cue, wakeSoundOnGestures } from "../sound.js";
import { gameName } from "../spec.js";
import { preloadCards, withTiles } from "./card.js";
import { doudizhu } from "./doudizhu.js";
import { durak } from "./durak.js";
import { playEvents } from "./events.js";
import { withFlights } from "./flight.js";
import { drawMarks } from "./marks.js";
import { Picker } from "./picker.js";
import { awaitedSeats, seatsFromBottom } from "./scene.js";
import { badge, bubble, farSeat } from "./seat.js";
import { connect4, nim, plain, rps, tictactoe } from "./small.js";
import { moveSentence } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { Move, State } from "../types.js" */
/** @import { Mark, Tone } from "./marks.js" */
/** @import { Player, Scene, View } from "./scene.js" */

/**
 * @typedef {object} Look
 * @property {Player[]} [players] by seat; by default "Seat 1" and so on
 * @property {number} [bottom] the seat drawn nearest; by default the state's own, or 1
 * @property {boolean} [locked] offer no moves, even if the state has some
 * @property {boolean} [recall] false: cards that were seen going into a hand lie face down there
 * @property {HTMLElement} [clock] shown at the seat to move
 * @property {HTMLElement} [countdown] shown beside the prompt
 */

/** @type {Record<string, () => View>} */
const VIEWS = { durak, doudizhu, tictactoe, connect4, nim, rps };

const INTERLUDE_MS = 650;

/**
 * @param {State | undefined} one
 * @param {State} other
 */
function isSamePosition(one, other) {
  const [before, after] = [one, other].map((state) =>
    JSON.stringify([
      state?.game,
      state?.ply,
      state?.turn,
      state?.moves,
      state?.history.at(-1)?.move,
    ]),
  );
  return before === after;
}

export class Board {
  /** @type {Scene<any> | undefined} */ #scene;
  /** @type {Picker | undefined} */ #picker;
  /** @type {Look} */ #look = {};
  /** @type {State | undefined} the latest, to be drawn after an interlude */ #pending;
  /** @type {Map<Tone, Mark>} */ #marks = new Map();
  /** @type {HTMLElement | undefined} said in place of the prompt */ #advice;
  /** @type {string | null} */ #pickedMove = null;
  #view = plain();
  #live = false;
  #sending = false;
  #byKeys = false;
  #interlude = 0;
  #others = h("div", { class: "others" });
  #middle = h("div", { class: "middle" });
  #own = h("div", { class: "own" });
  #prompt = h("p", { class: "prompt" });
  #labels = h("div", { class: "mark-labels" });
  #felt = h("div", { onclick: (event) => this.#picker?.tapBoard(event) });

  /** @param {(move: string) => unknown} onMove may be async; if it fails, the error is shown */
  constructor(onMove) {
    this.onMove = onMove;
    /** @type {HTMLElement} */
    this.element = h("div", { class: "board", tabindex: -1 }, this.#felt);
    this.element.addEventListener("keydown", (event) => this.#press(event));
    // Some browsers click a button when Space is let go, whatever became of its keydown.
    this.element.addEventListener("keyup", (event) => {
      if (event.code === "Space" && this.#picker?.hand.focused()) event.preventDefault();
    });
    this.element.addEventListener("pointerdown", () => (this.#byKeys = false));
    new ResizeObserver(() => this.#refit()).observe(this.element);
  }

  /**
   * Makes this the board of a game in progress, until `signal` aborts. It then has sounds and
   * effects, and hears the keys wherever the focus is.
   * @param {AbortSignal} signal
   */
  goLive(signal) {
    this.#live = true;
    wakeSoundOnGestures(signal);
    document.addEventListener("keydown", (event) => this.#pressElsewhere(event), { signal });
    document.addEventListener("close", () => this.#reclaimFocus(), { signal, capture: true });
    signal.addEventListener("abort", () => (this.#live = false));
  }

  /**
   * Cards move from where the last state had them. Hands lie face up as far as the state names
   * their cards.
   * @param {State} state
   * @param {Look} [look]
   */
  show(state, look = {}) {
    const before = this.#scene?.state;
    const same = before?.game === state.game;
    this.#look = look;
    if (!isSamePosition(this.#pending, state)) {
      this.#marks.clear();
      this.#advice = undefined;
    }
    this.#pending = state;
    if (this.#interlude && same && state.ply === before.ply) return;
    clearTimeout(this.#interlude);
    const next = same && state.ply === before.ply + 1;
    const between = next && this.#view.cards?.interlude?.(before, state);
    const resume = () => {
      this.#interlude = 0;
      this.#draw(this.#pending ?? state);
    };
    this.#interlude = between ? window.setTimeout(resume, INTERLUDE_MS) : 0;
    this.#draw(between ? { ...between, ply: state.ply } : state);
  }

  /**
   * Points out a move of the position shown, until that changes. The board may be locked.
   * @param {Move | string | null} move a string is looked up among the state's choices; null takes
   *   the mark away
   * @param {number | null} [seat] whose it is; by default the state's own, or the one to move
   * @param {Tone} [tone] the board has one mark of each
   */
  mark(move, seat, tone = "best") {
    const state = this.#pending;
    const listed = state?.choices.find((choice) => choice.move === move);
    const found = typeof move === "string" ? (listed ?? { move, text: move }) : move;
    if (found)
      this.#marks.set(tone, { move: found, seat: seat ?? state?.seat ?? state?.turn ?? 1 });
    else this.#marks.delete(tone);
    this.#drawMarks();
  }

  /**
   * Marks one of the moves on offer and makes it ready, so that Enter plays it. Of any other, only
   * the note is shown.
   * @param {string} move
   * @param {Child | Child[]} [note] said in place of the prompt
   */
  suggest(move, note) {
    const choice = this.#scene?.choices.find((each) => each.move === move);
    if (note && this.#scene) {
      this.#advice = h("span", { class: "advice" }, note);
      this.#drawPrompt(this.#scene);
      announce(this.#prompt.innerText);
    }
    if (choice) this.#picker?.suggest(choice);
    this.mark(choice ?? null);
    const control = this.element.querySelector("button.suggested:not(.card)");
    (control instanceof HTMLElement ? control : this.element).focus({ preventScroll: true });
  }

  #drawMarks() {
    if (!this.#scene) return;
    const labels = drawMarks(this.element, this.#scene, this.#view, this.#marks);
    fill(this.#labels, this.#advice ? [] : labels);
  }

  /** @param {State} state */
  #sceneOf(state) {
    const { players, bottom = state.seat ?? 1, locked, recall = true } = this.#look;
    const numbered = (/** @type {unknown} */ _, /** @type {number} */ i) => ({
      name: t("Seat {n}", { n: i + 1 }),
    });
    return {
      state,
      bottom,
      recall,
      choices: locked ? [] : state.choices,
      players: players ?? Array.from({ length: state.seats }, numbered),
      send: (/** @type {string} */ move) => this.#send(move),
    };
  }

  /** @param {State} state */
  #draw(state) {
    const before = this.#scene;
    const scene = (this.#scene = this.#sceneOf(state));
    const redraw = () => {
      if (before?.state.game !== state.game) this.#build(scene);
      this.#fill(scene, before?.state.ply !== state.ply);
    };
    const exit = (/** @type {string} */ face) => this.#view.cards?.exit?.(scene, face);
    keepingFocus(this.element, () => withFlights(this.element, redraw, exit));
    // A card that had the focus has been played: its neighbour takes over.
    if (this.#byKeys && document.activeElement === this.element) this.#picker?.hand.moveFocus(0);

    const made = state.ply - (before?.state.ply ?? state.ply);
    for (const move of made > 0 ? state.history.slice(-Math.min(made, state.seats)) : [])
      announce(moveSentence(move, state.game, scene.players[move.seat - 1].name));
    if (scene.choices.length && (made || !before?.choices.length)) announce(this.#promptFor(scene));
    if (this.#live) playEvents(this.element, before, scene);
  }

  /** @param {Scene<any>} scene */
  #build(scene) {
    this.#view = (VIEWS[gameName(scene.state.game)] ?? plain)();
    const { cards } = this.#view;
    this.#picker = cards && new Picker(this.element, cards, scene, this.#onPick);
    const bar = h(
      "div",
      { class: "bar" },
      this.#own,
      this.#prompt,
      this.#picker?.actions,
      this.#labels,
    );
    fill(this.#felt, this.#others, this.#middle, bar, this.#picker?.hand.element);
    if (cards) preloadCards();
  }

  /**
   * @param {Scene<any>} scene
   * @param {boolean} moved whether the position is a new one
   */
  #fill(scene, moved) {
    const { state, bottom, choices } = scene;
    const view = this.#view;
    const { clock } = this.#look;
    const others = seatsFromBottom(scene).slice(1);
    if (view.cards?.anticlockwise) others.reverse();
    const look = { "your-turn": choices.length, over: !state.turn, moved, "card-game": view.cards };
    this.#felt.className = classes(`felt ${gameName(state.game)}`, look);
    this.#felt.dataset.seats = state.seats;
    this.element.dataset.ply = state.ply;
    fill(
      this.#others,
      others.map((seat) => farSeat(scene, view, seat, clock)),
    );
    fill(this.#middle, view.middle(scene));
    fill(this.#own, badge(scene, view, bottom, clock), bubble(view.saying?.(state, bottom)));
    this.#drawPrompt(scene);
    this.#picker?.draw(scene);
    this.#drawMarks();
  }

  /** @param {Scene} scene */
  #drawPrompt(scene) {
    const said = this.#advice ?? h("span", {}, this.#promptFor(scene));
    fill(this.#prompt, said, this.#look.countdown);
  }

  /** Tells the page, by a "pick" event, which move the picked cards make. */
  #onPick = (/** @type {string | null} */ move, /** @type {boolean} */ changed) => {
    this.#drawMarks();
    if (changed && this.#live) cue("pick");
    if (move === this.#pickedMove) return;
    this.#pickedMove = move;
    this.element.dispatchEvent(new CustomEvent("pick", { detail: move, bubbles: true }));
  };

  /** @param {Scene} scene */
  #promptFor(scene) {
    const { turn } = scene.state;
    if (!turn) return t("Game over");
    if (scene.choices.length) return this.#view.prompt?.(scene) ?? t("Your turn");
    const names = awaitedSeats(scene.state, this.#view).map((seat) => scene.players[seat - 1].name);
    return names.length > 1 ? t("Anything to throw in?") : t("To move: {name}", { name: names[0] });
  }

  // A narrower board may need another row for the hand.
  #refit() {
    keepingFocus(this.element, () => this.#scene && this.#picker?.draw(this.#scene));
  }

  /** @param {string} move */
  async #send(move) {
    if (this.#sending) return;
    this.#sending = true;
    try {
      await this.onMove(move);
    } catch (error) {
      if (this.#live) cue("refused");
      const bare = Boolean(this.#view.cards?.combines && move.match(/^\w( \w)*$/));
      toast(withTiles(messageOf(error), bare));
      if (!(error instanceof Error && "code" in error)) throw error; // a fault, not a refusal
    } finally {
      this.#sending = false;
    }
  }

  /** A dialog hands the focus back to its button, where Enter would open it again. */
  #reclaimFocus() {
    if (this.#scene?.state.turn && !document.querySelector("dialog[open]"))
      this.element.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #pressElsewhere(event) {
    const path = event.composedPath().filter((each) => each instanceof Element);
    const taken = path.some((each) => each.matches(".board, dialog, input, select, textarea"));
    if (taken || !this.element.isConnected || !this.#scene?.state.turn) return;
    this.#press(event);
    if (event.defaultPrevented && !this.element.contains(document.activeElement))
      this.element.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.#byKeys = true;
    if (this.#picker ? this.#picker.press(event) : this.#walk(event)) event.preventDefault();
  }

  /**
   * Moves the focus among the buttons of a small game; false if the key is no arrow.
   * @param {KeyboardEvent} event
   */
  #walk({ code, target }) {
    const across = Number(this.#middle.firstElementChild?.getAttribute("data-across") ?? 1);
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[code];
    if (!step || !this.#scene?.choices.length) return false;
    const buttons = [...this.#middle.querySelectorAll("button")];
    const index = buttons.findIndex((button) => button === target);
    buttons[index < 0 ? 0 : index + step]?.focus();
    return true;
  }
}
