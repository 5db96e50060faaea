// Choosing a move in a card game: which cards are picked, and the buttons that go with them.
// It only matches cards against the moves on offer. A move names no suits where they do not count,
// so there a pick lifts the cards that will be played: the first of their rank.

import { announce, button } from "../controls.js";
import { h, keepingFocus, update } from "../dom.js";
import { t } from "../i18n.js";
import { raisesStake, readings, useButtons, wordButtons } from "./actions.js";
import { Hand } from "./hand.js";
import { gather } from "./scene.js";
import { moveWords } from "./words.js";

/** @import { CardState, Move } from "../types.js" */
/** @import { CardView, Scene, Shown } from "./scene.js" */

const RUN_MS = 600; // a tap so soon after another was aimed before the eye saw what that one lifted

/** @param {Move} move */
function cardsOf(move) {
  return move.cards ?? [];
}

/**
 * @param {MouseEvent} event
 * @param {Element} element
 */
function isOver({ clientX: x, clientY: y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

export class Picker {
  /** @type {Shown[]} */ #picked = [];
  /** @type {Move | undefined} the one that was last suggested or stepped to */ #meant;
  /** @type {Move[]} those that "Next option" has yet to offer */ #options = [];
  /** @type {{rank: string, cards: Shown[], end: number} | undefined} see #toggle */ #run;
  actions = h("div", { class: "actions" });
  hand = new Hand({
    tap: (card) => this.#tap(card),
    sweep: (cards) => this.#sweep(cards),
    lift: (card) => this.#lift(card),
    drop: (cards, target) => this.#commit(cards, target),
  });

  /**
   * @param {HTMLElement} root the board
   * @param {CardView<any>} view
   * @param {Scene<CardState>} scene
   * @param {(move: string | null, changed: boolean) => void} onPick called when the buttons have
   *   been drawn, with the one move that the picked cards make, and whether those are others now
   */
  constructor(root, view, scene, onPick) {
    this.onPick = onPick;
    this.root = root;
    this.view = view;
    this.scene = scene;
  }

  /** @param {Scene<CardState>} scene */
  draw(scene) {
    const { state, bottom } = scene;
    const cards = this.view.hand(scene, bottom);
    if (state.ply !== this.scene.state.ply || bottom !== this.scene.bottom) {
      // A combination may be made ready while the others move, and a cover while they throw in.
      const { kind, seat } = state.history.at(-1) ?? {};
      const undisturbed = kind === "throw in" && seat !== bottom && scene.choices.length > 0;
      const stays = (this.view.combines || undisturbed) && state.ply > this.scene.state.ply;
      const whole = bottom === this.scene.bottom && cards.length >= this.hand.cards.length;
      this.#picked = stays && whole ? this.#picked : [];
      this.#meant = undefined;
      this.#options = [];
    }
    this.scene = scene;
    this.hand.draw(cards, state.hand_sizes[bottom - 1] - cards.length, this.root.clientWidth);
    this.hand.element.setAttribute("aria-label", scene.players[bottom - 1].name);
    this.#pick(this.hand.cards.filter((card) => this.#has(card)));
  }

  /** @param {Move} move */
  suggest(move) {
    this.#meant = move;
    this.#pick(gather(cardsOf(move), this.hand.cards) ?? []);
  }

  /**
   * Whether the key meant something.
   * @param {KeyboardEvent} event
   */
  press({ code, target }) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[code];
    const focused = this.hand.focused();
    const onControl = !focused && target instanceof Element && target.closest("button, a, summary");
    const pass = this.scene.choices.find((move) => !cardsOf(move).length && !raisesStake(move));
    if (step) this.#walk(step);
    else if (code === "Escape") this.#putBack();
    else if (code === "KeyN") this.#step();
    else if (code === "KeyP" && pass) this.#send(pass);
    else if (code === "Space" && focused) this.#toggle(focused);
    else if (code.endsWith("Enter") && !onControl) this.#enter(focused);
    else return false;
    return true;
  }

  /**
   * A tap on the board: on a card to cover, or on the felt, which puts the picked cards back.
   * @param {MouseEvent} event
   */
  tapBoard(event) {
    const path = event.composedPath().filter((each) => each instanceof Element);
    const target = path.find((each) => each.matches(".aimed"))?.getAttribute("data-target");
    if (target) return this.#commit(this.#picked, target);
    // A sweep ends in a click on its first card, and a tap passes through what is held off.
    const aims = [...this.root.querySelectorAll(".hand .card, .actions > *, .aimed")];
    const onFelt = !aims.some((each) => path.includes(each) || isOver(event, each));
    if (onFelt && event.detail && !path.includes(this.actions)) this.#pick([]);
  }

  /**
   * The arrows move among the buttons while one has the focus, and otherwise along the hand.
   * @param {number} step
   */
  #walk(step) {
    const buttons = [...this.actions.querySelectorAll("button")].filter((each) => !each.disabled);
    const index = buttons.findIndex((each) => each === document.activeElement);
    if (index >= 0 && buttons[index + step]) buttons[index + step].focus();
    else this.hand.moveFocus(step);
  }

  #putBack() {
    this.#pick([]);
    if (document.activeElement === this.root) this.hand.moveFocus(0);
  }

  /** @param {Shown | undefined} focused */
  #enter(focused) {
    const cards = this.#picked.length || !focused ? this.#picked : [focused];
    const meant = this.#matches(cards).find(({ move }) => move === this.#meant?.move);
    return meant ? this.#send(meant) : this.#commit(cards);
  }

  /** @param {Shown} card */
  #has(card) {
    return this.#picked.some(({ face }) => face === card.face);
  }

  /**
   * The cards that a move of these would take from the hand.
   * @param {Shown[]} cards
   * @returns {Shown[]}
   */
  #due(cards) {
    const names = cards.map(({ card }) => card);
    return gather(names, this.hand.cards) ?? [];
  }

  /**
   * @param {Shown} card
   * @returns {Shown[]}
   */
  #lift(card) {
    const [first] = this.#due([card]);
    return this.#has(first) ? this.#picked : [first];
  }

  /** The moves on offer that take cards from the hand. */
  #plays() {
    return this.scene.choices.filter((move) => cardsOf(move).length);
  }

  /**
   * The moves on offer that take just these cards.
   * @param {Shown[]} cards
   */
  #matches(cards) {
    const fits = (/** @type {string[]} */ own) => own.length === cards.length && gather(own, cards);
    const listed = this.#plays().filter((move) => fits(cardsOf(move)));
    const names = cards.map(({ card }) => card);
    const unlisted = this.scene.choices.length ? this.view.unlisted?.(this.scene, names) : [];
    return [...listed, ...(unlisted ?? [])];
  }

  /** @param {Shown[]} cards */
  #holders(cards) {
    return this.#plays().filter((move) => cards.every(({ card }) => cardsOf(move).includes(card)));
  }

  /** @param {Shown} card */
  #tap(card) {
    if (!this.view.combines && this.#holders([card]).length < 2) return this.#commit([card]);
    this.#toggle(card);
  }

  /**
   * In a quick run of taps on one rank, the cards count that the finger has touched, and not those
   * that rose. So a pair can be tapped from either side, and a second tap takes back the first.
   * @param {Shown} card
   */
  #toggle(card) {
    const run = this.#run;
    const before =
      run?.rank === card.card && performance.now() < run.end ? run.cards : this.#picked;
    const others = before.filter(({ face }) => face !== card.face);
    const more = [...before, card];
    const added = this.view.combines || this.#holders(more).length ? more : [card];
    const cards = others.length < before.length ? others : added;
    this.#pick(cards);
    this.#run = { rank: card.card, cards, end: performance.now() + RUN_MS };
  }

  /**
   * A first sweep picks the longest move among its cards; a later one adds them or drops them.
   * @param {Shown[]} cards
   */
  #sweep(cards) {
    const others = this.#picked.filter(({ face }) => !cards.some((card) => card.face === face));
    if (cards.every((card) => this.#has(card))) return this.#pick(others);
    const within = this.#plays().map((move) => gather(cardsOf(move), cards) ?? []);
    const longest = within.reduce((best, next) => (next.length > best.length ? next : best), []);
    // A short move among many cards is more likely the start of something else.
    const whole = this.view.combines && (others.length || 2 * longest.length <= cards.length);
    this.#pick(whole ? [...others, ...cards] : longest);
  }

  #step() {
    if (!this.#options.length) this.#options = this.view.order(this.scene.state, this.#plays());
    const move = this.#options.shift();
    if (!move) return;
    this.suggest(move);
    announce(moveWords(move, this.scene.state.game));
  }

  /**
   * Plays the cards, or picks them if they make several moves. If they make none, the engine is
   * asked all the same: it says why not, or knows a house rule that allows it.
   * @param {Shown[]} cards
   * @param {string} [target]
   */
  #commit(cards, target) {
    if (!cards.length || !this.scene.choices.length) return;
    const all = this.#matches(cards);
    const aimed = all.filter((move) => move.target === target);
    const moves = target && aimed.length ? aimed : all;
    if (moves.length > 1) return this.#offer(cards);
    return this.scene.send(moves[0]?.move ?? cards.map(({ card }) => card).join(" "));
  }

  /**
   * The focus goes to the first of their moves, so that Enter can settle it.
   * @param {Shown[]} cards
   */
  #offer(cards) {
    this.#pick(cards);
    const first = this.actions.querySelector(".primary") ?? this.actions.querySelector(".transfer");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  #send = (/** @type {Move} */ move) => {
    if (!cardsOf(move).length) this.#pick([]);
    return this.scene.send(move.move);
  };

  /** @param {Shown[]} wanted */
  #pick(wanted) {
    const cards = this.#due(wanted);
    const changed = cards.length !== this.#picked.length || !cards.every((card) => this.#has(card));
    if (changed) this.#run = undefined;
    this.#picked = cards;
    const { choices } = this.scene;
    const playable = new Set(choices.flatMap(cardsOf));
    const playing =
      choices.length > 0 && !choices.some(({ kind }) => kind === "bid" || kind === "double");
    this.hand.mark(cards, ({ card }) => playing && !playable.has(card));
    const matches = this.#matches(cards);
    for (const element of this.root.querySelectorAll("[data-target]")) {
      const target = element.getAttribute("data-target");
      element.classList.toggle(
        "aimed",
        matches.some((move) => move.target === target),
      );
    }
    const buttons = [
      ...wordButtons(choices, this.#meant, this.#send),
      ...this.#playButtons(matches),
    ];
    keepingFocus(this.root, () => update(this.actions, buttons));
    this.actions.style.setProperty(
      "--buttons",
      String(this.actions.querySelectorAll(":scope > button").length || 1),
    );
    this.onPick(matches.length === 1 ? matches[0].move : null, changed);
  }

  /** @param {Move[]} matches the moves that the picked cards make */
  #playButtons(matches) {
    if (!this.view.combines) return useButtons(matches, this.#send);
    if (!this.#plays().length) return [];
    const several = matches.length > 1;
    const look = matches.length === 1 ? "primary" : "";
    const play = { look, disabled: several || !this.#picked.length };
    return [
      button(t("Next option"), () => this.#step(), { key: "step", repeats: true }),
      button(t("Play"), () => this.#commit(this.#picked), { ...play, key: "play" }),
      several && readings(matches, this.#meant, this.#send),
    ];
  }
}
