// Choosing a move in a card game: which cards are picked, and the buttons that go with them.
// It only matches cards against the moves on offer.

import { announce, button, capitalised } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { SUIT_SIGNS, cardName, moveTiles, partsOf } from "./card.js";
import { Hand } from "./hand.js";

/** @import { CardState, Move } from "../types.js" */
/** @import { CardView, Scene, Shown } from "./scene.js" */

/** @type {Record<string, string>} the words that multiply the stake */
const FACTORS = { double: "×2", super: "×4", show: "×2" };

/**
 * Those of `among` that make up `cards`, or undefined if some are missing.
 * @param {string[]} cards
 * @param {Shown[]} among
 */
function gather(cards, among) {
  const rest = [...among];
  const found = cards.flatMap((card) => {
    const index = rest.findIndex((shown) => shown.card === card);
    return index < 0 ? [] : rest.splice(index, 1);
  });
  return found.length === cards.length ? found : undefined;
}

/** @param {Move} move */
function cardsOf(move) {
  return move.cards ?? [];
}

/** @param {Move} move */
function raisesStake({ move, kind }) {
  return kind === "bid" || move in FACTORS;
}

/** @param {Move} move */
function buttonLabel({ kind, target = "", label = "" }) {
  const { rank, suit } = partsOf(target);
  if (target) return t("Cover {card}", { card: rank + SUIT_SIGNS[suit] });
  return kind === "lead" ? t("Play") : capitalised(label);
}

export class Picker {
  /** @type {Shown[]} */ #picked = [];
  /** @type {string | undefined} */ #suggested;
  #stepped = -1;
  actions = h("div", { class: "actions" });
  hand = new Hand({
    tap: (card) => this.#tap(card),
    sweep: (cards) => this.#sweep(cards),
    lift: (card) => (this.#has(card) ? this.#picked : [card]),
    drop: (cards, target) => this.#commit(cards, target),
  });

  /**
   * @param {HTMLElement} root the board
   * @param {CardView<any>} view
   * @param {Scene<CardState>} scene
   */
  constructor(root, view, scene) {
    this.root = root;
    this.view = view;
    this.scene = scene;
  }

  /** @param {Scene<CardState>} scene */
  draw(scene) {
    const { state, bottom } = scene;
    const cards = this.view.hand(scene, bottom);
    if (state.ply !== this.scene.state.ply) {
      // A combination may be made ready while the others move, and a cover while they throw in.
      const { kind, seat } = state.history.at(-1) ?? {};
      const undisturbed = kind === "throw in" && seat !== bottom && scene.choices.length > 0;
      const stays = (this.view.combines || undisturbed) && state.ply > this.scene.state.ply;
      this.#picked = stays ? this.#picked : [];
      this.#suggested = undefined;
      this.#stepped = -1;
    }
    this.scene = scene;
    this.hand.draw(cards, state.hand_sizes[bottom - 1] - cards.length, this.root.clientWidth);
    this.hand.element.setAttribute("aria-label", scene.players[bottom - 1].name);
    this.#pick(this.hand.cards.filter((card) => this.#has(card)));
  }

  /** @param {Move} move */
  suggest(move) {
    this.#suggested = move.move;
    this.#pick(gather(cardsOf(move), this.hand.cards) ?? []);
  }

  /**
   * Whether the key meant something.
   * @param {KeyboardEvent} event
   */
  press({ code, target }) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[code];
    const focused = this.hand.focused();
    const words = this.scene.choices.filter((move) => !cardsOf(move).length);
    const pass = words.find((move) => !raisesStake(move));
    if (step) this.hand.moveFocus(step);
    else if (code === "Escape") this.#pick([]);
    else if (code === "KeyN") this.#step();
    else if (code === "KeyP" && pass) this.#send(pass.move, []);
    else if (code.endsWith("Enter") && (focused || target === this.root))
      this.#commit(this.#picked.length || !focused ? this.#picked : [focused]);
    else return false;
    return true;
  }

  /** @param {string} target a card on the table that has been tapped */
  aim(target) {
    this.#commit(this.#picked, target);
  }

  /** @param {Shown} card */
  #has(card) {
    return this.#picked.some(({ face }) => face === card.face);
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
    if (this.#has(card)) return this.#pick(this.#picked.filter(({ face }) => face !== card.face));
    const more = [...this.#picked, card];
    this.#pick(this.view.combines || this.#holders(more).length ? more : [card]);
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
    const plays = this.#plays();
    if (!plays.length) return;
    this.#stepped = (this.#stepped + 1) % plays.length;
    this.#pick(gather(cardsOf(plays[this.#stepped]), this.hand.cards) ?? []);
    announce(this.#picked.map(({ card }) => cardName(card)).join(", "));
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
    if (moves.length > 1) return this.#offerReadings(cards);
    return this.#send(moves[0]?.move ?? cards.map(({ card }) => card).join(" "), cards);
  }

  /** @param {Shown[]} cards */
  #offerReadings(cards) {
    this.#pick(cards);
    const urged = this.actions.querySelector(".readings .primary");
    if (urged instanceof HTMLElement) urged.focus();
  }

  /**
   * @param {string} move
   * @param {Shown[]} cards
   */
  #send(move, cards) {
    this.view.playing?.(this.scene, cards);
    if (!cards.length) this.#pick([]);
    return this.scene.send(move);
  }

  /** @param {Shown[]} cards */
  #pick(cards) {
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
    keepingFocus(this.root, () => fill(this.actions, this.#wordButtons(), this.#playButtons()));
  }

  /** Those for moves without cards, such as a pass. */
  #wordButtons() {
    const { choices } = this.scene;
    const words = choices.filter((move) => !cardsOf(move).length);
    words.sort((one, other) => Number(raisesStake(one)) - Number(raisesStake(other)));
    return words.map(({ move, text, kind }) => {
      const urged = this.#suggested ? move === this.#suggested : kind === "bid" || !choices[1];
      const look = urged ? "primary" : "";
      const label = capitalised(move in FACTORS ? `${text} ${FACTORS[move]}` : text);
      return button(label, () => this.#send(move, []), { look, key: move });
    });
  }

  #playButtons() {
    const matches = this.#matches(this.#picked);
    if (!this.view.combines)
      return matches.map((move) => {
        const look = matches.some((m) => m !== move && m.move === this.#suggested) ? "" : "primary";
        const play = () => this.#send(move.move, this.#picked);
        return button(buttonLabel(move), play, { look, key: move.move });
      });
    if (!this.#plays().length) return [];
    const several = matches.length > 1;
    const look = matches.length === 1 ? "primary" : "";
    const play = { look, disabled: several || !this.#picked.length };
    return [
      button(t("Next option"), () => this.#step(), { key: "step", repeats: true }),
      button(t("Play"), () => this.#commit(this.#picked), { ...play, key: "play" }),
      several && this.#readings(matches),
    ];
  }

  /** @param {Move[]} moves the several that the picked cards make */
  #readings(moves) {
    const meant = this.#suggested ?? this.#plays()[this.#stepped]?.move;
    const urged = moves.find(({ move }) => move === meant) ?? moves[0];
    const buttons = moves.map((move) => {
      const play = () => this.#send(move.move, this.#picked);
      const look = { look: move === urged ? "primary" : "", key: move.move };
      const reading = button(capitalised(move.label ?? ""), play, look);
      reading.prepend(h("span", { class: "tiles" }, moveTiles(move)));
      return reading;
    });
    const title = t("Play these cards as");
    const group = { class: "readings", role: "group", "aria-label": title };
    return h("div", group, h("p", {}, title), buttons);
  }
}
