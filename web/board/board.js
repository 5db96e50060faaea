// The board: draws a `state` of any game, offers its moves, and calls back with the one chosen.
// It fills the element that it is put in, which needs a height (at least 340 px).

import { announce, attempt } from "../controls.js";
import { classes, fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { gameName } from "../spec.js";
import { cardName, preloadCards } from "./card.js";
import { doudizhu } from "./doudizhu.js";
import { durak } from "./durak.js";
import { withFlights } from "./flight.js";
import { Picker } from "./picker.js";
import { awaitedSeats, seatsFromBottom } from "./scene.js";
import { badge, bubble, farSeat } from "./seat.js";
import { connect4, nim, plain, rps, tictactoe } from "./small.js";

/** @import { Child } from "../dom.js" */
/** @import { MadeMove, State } from "../types.js" */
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

/** @param {MadeMove} move */
function spoken({ text, label, cards, target }) {
  if (!cards?.length) return text;
  return `${label}: ${cards.map(cardName).join(", ")}${target ? ` (${cardName(target)})` : ""}`;
}

export class Board {
  /** @type {Scene<any> | undefined} */ #scene;
  /** @type {Picker | undefined} */ #picker;
  /** @type {Look} */ #look = {};
  /** @type {State | undefined} the latest, to be drawn after an interlude */ #pending;
  #view = plain();
  #sending = false;
  #byKeys = false;
  #interlude = 0;
  #others = h("div", { class: "others" });
  #middle = h("div", { class: "middle", onclick: (event) => this.#aim(event) });
  #own = h("div", { class: "own" });
  #prompt = h("p", { class: "prompt" });
  #felt = h("div");

  /** @param {(move: string) => unknown} onMove may be async; if it fails, the error is shown */
  constructor(onMove) {
    this.onMove = onMove;
    /** @type {HTMLElement} */
    this.element = h("div", { class: "board", tabindex: -1 }, this.#felt);
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("pointerdown", () => (this.#byKeys = false));
    new ResizeObserver(() => this.#refit()).observe(this.element);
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
   * Points out one of the state's moves, without making it. Of any other, only the note is shown.
   * @param {string} move
   * @param {Child | Child[]} [note] said in place of the prompt
   */
  suggest(move, note) {
    const choice = this.#scene?.choices.find((each) => each.move === move);
    if (choice) this.#picker?.suggest(choice);
    if (note) {
      fill(this.#prompt, h("span", { class: "advice" }, note));
      announce(this.#prompt.innerText);
    }
    const control = this.element.querySelector(`:not(.card)[data-key="${CSS.escape(move)}"]`);
    this.#middle.querySelector(".suggested")?.classList.remove("suggested");
    control?.classList.add("suggested");
    (control instanceof HTMLElement ? control : this.element).focus({ preventScroll: true });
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
      announce(`${scene.players[move.seat - 1].name}: ${spoken(move)}`);
    if (scene.choices.length && (made || !before?.choices.length)) announce(this.#promptFor(scene));
  }

  /** @param {Scene<any>} scene */
  #build(scene) {
    this.#view = (VIEWS[gameName(scene.state.game)] ?? plain)();
    const { cards } = this.#view;
    this.#picker = cards && new Picker(this.element, cards, scene);
    const bar = h("div", { class: "bar" }, this.#own, this.#prompt, this.#picker?.actions);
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
    const { clock, countdown } = this.#look;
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
    fill(this.#prompt, h("span", {}, this.#promptFor(scene)), countdown);
    this.#picker?.draw(scene);
  }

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
    await attempt(() => this.onMove(move)).finally(() => (this.#sending = false));
  }

  /** @param {Event} event */
  #aim({ target }) {
    const card = target instanceof Element && target.closest(".aimed")?.getAttribute("data-target");
    if (card) this.#picker?.aim(card);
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
