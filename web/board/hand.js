// The nearest hand: a fan of cards that can be tapped, swept across, dragged and reached by keys.

import { fill, h } from "../dom.js";
import { cardImage, shownFace, shownName } from "./card.js";

/** @import { Shown } from "./scene.js" */

const NARROWEST_STRIP = 24; // px of a card that a finger can hit; any less, and a row is added
const FAN_MARGIN = 80; // px that the last card of a row takes beyond its strip
const SLACK = 10; // px that a pointer may wander in a tap
const ECHO_MS = 20; // a click so soon after a sweep or a drag is only its end
const WOBBLE = 20; // px within which a gesture that stays on its card is still a tap
const THROW = 48; // px upwards that make a drag a move
const WIDE = 60; // px across the hand, after which a sweep stays one

/**
 * @typedef {object} Gestures
 * @property {(card: Shown) => void} tap
 * @property {(cards: Shown[]) => void} sweep
 * @property {(card: Shown) => Shown[]} lift the cards that a drag from this one takes
 * @property {(cards: Shown[], target?: string) => unknown} drop `target` is a card on the table
 */

/**
 * @typedef {object} Touch
 * @property {number} x
 * @property {number} y
 * @property {number} first the index of the card where it began
 * @property {number} reach the farthest that it has been from there, in px
 * @property {number} width the same, but only sideways and within the hand
 * @property {Shown[]} cards those swept or dragged
 * @property {"tap" | "sweep" | "drag"} kind
 */

/**
 * The index at which each row starts. Two rows part between ranks if there is room, since a tap on
 * a card may lift another of its rank.
 * @param {(string | undefined)[]} names of the cards; undefined for one that lies face down
 * @param {number} width in px
 */
function rowStarts(names, width) {
  const most = Math.max(width - FAN_MARGIN, 200) / NARROWEST_STRIP;
  const rows = Math.ceil(names.length / most) || 1;
  const across = Math.ceil(names.length / rows);
  if (rows !== 2) return Array.from({ length: rows }, (_, row) => row * across);
  const parting = [0, -1, 1, -2, 2]
    .map((shift) => across + shift)
    .filter((start) => Math.max(start, names.length - start) <= Math.max(most, across))
    .find((start) => !names[start] || names[start] !== names[start - 1]);
  return [0, parting ?? across];
}

export class Hand {
  /** @type {Shown[]} */ cards = [];
  /** @type {HTMLElement[]} */ #buttons = [];
  /** @type {Touch | undefined} */ #touch;
  #topRow = 1; // its cards
  #hidden = 0;
  #drawn = "";
  #cursor = 0;
  #gestureEnd = 0;

  /** @param {Gestures} gestures */
  constructor(gestures) {
    this.gestures = gestures;
    this.element = h("div", {
      class: "hand",
      role: "toolbar",
      "data-fan": true,
      "data-repeats": true,
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#release(event),
      onpointercancel: () => this.#rest(),
    });
  }

  /**
   * @param {Shown[]} cards
   * @param {number} hidden how many more lie face down
   * @param {number} width in px
   */
  draw(cards, hidden, width) {
    const names = [...Array(hidden), ...cards.map(({ card }) => card)];
    const starts = rowStarts(names, width);
    const drawn = JSON.stringify([
      cards.map(shownName),
      cards.map(({ face }) => face),
      hidden,
      starts,
    ]);
    this.cards = cards;
    if (drawn === this.#drawn) return; // and a gesture goes on undisturbed
    this.#touch = undefined;
    this.#drawn = drawn;
    this.#hidden = hidden;
    const lengths = starts.map((start, row) => (starts[row + 1] ?? names.length) - start);
    this.#topRow = lengths[0];
    const pose = (/** @type {number} */ index) => {
      const row = starts.findLastIndex((start) => start <= index);
      const place = index - starts[row] - (lengths[row] - 1) / 2;
      return { class: "card", "--row": row, "--place": place };
    };
    const backs = Array.from({ length: hidden }, (_, i) => h("span", pose(i), cardImage(null)));
    this.#buttons = cards.map((card, i) => this.#button(card, i, pose(hidden + i)));
    this.element.style.setProperty("--rows", String(starts.length));
    this.element.style.setProperty("--gaps", String(Math.max(...lengths, 2) - 1));
    fill(this.element, backs, this.#buttons);
    this.#point(this.#cursor);
  }

  /**
   * @param {Shown} shown
   * @param {number} index
   * @param {import("../dom.js").Attributes} pose
   */
  #button(shown, index, pose) {
    const attributes = {
      ...pose,
      type: "button",
      "aria-label": shownName(shown),
      "data-card": shown.card,
      "data-key": shown.face,
      "data-face": shown.face,
      "data-from": "deck",
      onfocus: () => this.#point(index),
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event, index),
      onclick: (/** @type {MouseEvent} */ { timeStamp }) =>
        timeStamp - this.#gestureEnd > ECHO_MS && this.gestures.tap(shown),
    };
    return h("button", attributes, shownFace(shown));
  }

  /**
   * @param {Shown[]} chosen
   * @param {(card: Shown) => boolean} isIdle whether a card is in none of the moves on offer
   */
  mark(chosen, isIdle) {
    this.cards.forEach((card, i) => {
      const pressed = chosen.some(({ face }) => face === card.face);
      this.#buttons[i].setAttribute("aria-pressed", String(pressed));
      this.#buttons[i].classList.toggle("idle", isIdle(card));
    });
  }

  /** The card that has the focus. */
  focused() {
    return this.cards.find((_, i) => this.#buttons[i] === document.activeElement);
  }

  /** @param {number} step cards to the right of the one that has the focus, or had it last */
  moveFocus(step) {
    this.#point(this.#cursor + (this.focused() || Math.abs(step) > 1 ? step : 0));
    this.#buttons[this.#cursor]?.focus({ preventScroll: true });
  }

  /** @param {number} index the one card that Tab stops at */
  #point(index) {
    this.#cursor = Math.max(0, Math.min(index, this.cards.length - 1));
    this.#buttons.forEach((button, i) => (button.tabIndex = i === this.#cursor ? 0 : -1));
  }

  /** @param {PointerEvent} event */
  #indexAt({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    return this.#buttons.findIndex((button) => button.contains(under));
  }

  /**
   * @param {PointerEvent} event
   * @param {number} first
   */
  #press(event, first) {
    if (event.button || !event.isPrimary || !event.pointerType) return;
    this.#touch = {
      x: event.clientX,
      y: event.clientY,
      first,
      reach: 0,
      width: 0,
      cards: [],
      kind: "tap",
    };
    this.#buttons[first].setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #heightAbove({ clientY }) {
    return this.element.getBoundingClientRect().top - clientY;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const touch = this.#touch;
    if (!touch || !event.isPrimary) return;
    const [right, up] = [event.clientX - touch.x, touch.y - event.clientY];
    const above = this.#heightAbove(event);
    touch.reach = Math.max(touch.reach, Math.hypot(right, up));
    if (above <= 0) touch.width = Math.max(touch.width, Math.abs(right));
    // From a lower row, the way up leads across other cards.
    const inTopRow = this.#hidden + touch.first < this.#topRow;
    if (touch.kind === "tap" && touch.reach > SLACK)
      touch.kind = inTopRow && up > Math.abs(right) / 2 ? "drag" : "sweep";
    if (touch.kind === "sweep" && above > THROW && touch.width < WIDE) touch.kind = "drag";
    const last = touch.kind === "sweep" ? this.#indexAt(event) : -1;
    if (touch.kind === "drag") touch.cards = this.gestures.lift(this.cards[touch.first]);
    else if (last >= 0)
      touch.cards = this.cards.slice(Math.min(touch.first, last), Math.max(touch.first, last) + 1);
    this.#follow(touch.cards, touch.kind === "drag" ? `${right}px ${-up}px` : "");
  }

  /**
   * @param {Shown[]} cards those in a gesture
   * @param {string} offset how far they are dragged; empty in a sweep
   */
  #follow(cards, offset) {
    this.cards.forEach((card, i) => {
      const touched = cards.some(({ face }) => face === card.face);
      this.#buttons[i].classList.toggle("swept", touched && !offset);
      this.#buttons[i].classList.toggle("dragged", touched && Boolean(offset));
      this.#buttons[i].style.translate = touched ? offset : "";
    });
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    const touch = this.#touch;
    if (!touch || !event.isPrimary) return;
    const target = document
      .elementsFromPoint(event.clientX, event.clientY)
      .map((element) => element.getAttribute("data-target"))
      .find(Boolean);
    this.#touch = undefined;
    if (touch.kind === "tap") return; // a click follows
    this.#gestureEnd = event.timeStamp;
    const thrown = this.#heightAbove(event) > 0 && touch.y - event.clientY > THROW;
    const wobbled = touch.reach < WOBBLE && this.#indexAt(event) === touch.first;
    // Dropped cards wait where they are, to fly on from there.
    if (touch.kind === "drag" && thrown) await this.gestures.drop(touch.cards, target ?? undefined);
    else if (touch.kind === "sweep" && wobbled) this.gestures.tap(this.cards[touch.first]);
    else if (touch.kind === "sweep") this.gestures.sweep(touch.cards);
    this.#follow([], "");
  }

  #rest() {
    this.#touch = undefined;
    this.#follow([], "");
  }
}
