// Dou Dizhu on the board: the kitty and the stake, and each seat's last move in front of it.

import { capitalised } from "../controls.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { cardImage, cardTile, isJoker, tableCard } from "./card.js";
import { seatsFromBottom, visibleCards } from "./scene.js";
import { bubble } from "./seat.js";

/** @import { DoudizhuState } from "../types.js" */
/** @import { Shown, View } from "./scene.js" */
/** @typedef {import("./scene.js").Scene<DoudizhuState>} Scene */

const KITTY_SIZE = 3;

/**
 * @param {string[]} cards
 * @param {string} rank
 */
function countOf(cards, rank) {
  return cards.filter((card) => card === rank).length;
}

// The engine knows only ranks. Suits are given out here, so that no card is seen twice and a card
// keeps its suit when it is played: a seat has a run of each rank's suits, its played cards first.
class Suits {
  /** @type {Map<string, string[]>} */
  #orders = new Map();

  /** @param {string} rank */
  #order(rank) {
    const start = rank.charCodeAt(0) % 4;
    const order = this.#orders.get(rank) ?? [..."SHCDSHC".slice(start, start + 4)];
    this.#orders.set(rank, order);
    return order;
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {string[]} cards
   * @param {boolean} played whether they are the seat's last move, and not its hand
   * @returns {Shown[]}
   */
  dress(scene, seat, cards, played) {
    const [nearest, , last] = seatsFromBottom(scene);
    const nearCards = [...scene.state.played[nearest - 1], ...visibleCards(scene, nearest)];
    return cards.map((card, i) => {
      const gone =
        countOf(scene.state.played[seat - 1], card) - (played ? countOf(cards, card) : 0);
      const nth = Math.max(gone, 0) + countOf(cards.slice(0, i), card);
      const start = seat === nearest ? 0 : countOf(nearCards, card);
      const suit = this.#order(card).at(seat === last ? -1 - nth : (start + nth) % 4);
      return { card, face: isJoker(card) ? card : card + suit };
    });
  }

  /**
   * Makes these the next suits that the nearest seat plays.
   * @param {Scene} scene
   * @param {Shown[]} cards
   */
  putFirst({ state, bottom }, cards) {
    for (const { card, face } of cards.filter((each) => !isJoker(each.card))) {
      const order = this.#order(card);
      const suit = order.splice(order.indexOf(face.slice(-1)), 1);
      order.splice(countOf(state.played[bottom - 1], card), 0, ...suit);
    }
  }
}

/** @param {DoudizhuState} state */
function stakes({ kitty, landlord, stake, multiplier }) {
  const backs = landlord ? [] : Array.from({ length: KITTY_SIZE }, () => cardImage(null));
  const cards = kitty.length ? [...kitty].reverse().map(cardTile) : backs;
  const label = { role: "group", "aria-label": t("Kitty"), title: t("Kitty") };
  return h(
    "div",
    { class: "stakes" },
    h("div", { class: "kitty", "data-place": "deck", ...label }, cards),
    stake > 0 &&
      h("p", {}, t("Stake {n}", { n: stake }), multiplier > 1 && h("b", {}, ` ×${multiplier}`)),
  );
}

/**
 * A seat's move in the round that is going on.
 * @param {DoudizhuState} state
 * @param {number} seat
 */
function lastMove(state, seat) {
  if (seat === state.turn) return undefined;
  const made = state.history.slice(1 - state.seats).findLast((move) => move.seat === seat);
  // A position may start with a move to beat.
  const given = seat === state.owner ? { cards: [...(state.table ?? "")] } : undefined;
  return made ?? (given && { ...given, text: "", kind: "", label: "" });
}

/**
 * @param {Scene} scene
 * @param {Suits} suits
 * @param {number} seat
 * @param {string} side
 */
function play(scene, suits, seat, side) {
  const move = lastMove(scene.state, seat);
  const ranks = move?.cards ?? [];
  if (!move || !ranks.length) return h("div", { class: `play ${side}` }, bubble(move?.text));
  // As players lay them: the body first, then the kickers.
  const laid = [...ranks].sort((one, other) => countOf(ranks, other) - countOf(ranks, one));
  const cards = suits.dress(scene, seat, laid, true).map((card) => tableCard(card, `seat${seat}`));
  const blast = move.kind === "bomb" || move.kind === "rocket";
  const look = classes(`play ${side}`, { beaten: seat !== scene.state.owner, blast });
  return h(
    "div",
    { class: look, role: "group", "aria-label": scene.players[seat - 1].name },
    h("div", { class: "run", "--cards": cards.length }, cards),
    (blast || cards.length > 3) && h("p", { class: "kind" }, capitalised(move.label ?? "")),
  );
}

/** @returns {View<DoudizhuState>} */
export function doudizhu() {
  const suits = new Suits();
  return {
    middle(scene) {
      const sides = scene.state.seats > 2 ? ["near", "right", "left"] : ["near", "far"];
      const plays = seatsFromBottom(scene).map((seat, i) => play(scene, suits, seat, sides[i]));
      return [stakes(scene.state), ...plays];
    },
    role: ({ landlord }, seat) =>
      !landlord ? "" : seat === landlord ? t("landlord") : t("peasant"),
    prompt({ state, choices }) {
      if (!state.landlord) return t("Your turn: be the landlord?");
      if (!state.table) return t("Your turn: lead");
      return choices.length > 1 ? t("Your turn: beat it or pass") : t("You cannot beat it");
    },
    cards: {
      combines: true,
      anticlockwise: true,
      hand: (scene, seat) => suits.dress(scene, seat, visibleCards(scene, seat), false).reverse(),
      playing: (scene, cards) => suits.putFirst(scene, cards),
    },
  };
}
