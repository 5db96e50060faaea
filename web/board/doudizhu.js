// Dou Dizhu on the board: the hands, and each seat's last move in front of it.

import { capitalised } from "../controls.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { isJoker, tableCard } from "./card.js";
import { seatsFromBottom, visibleCards } from "./scene.js";
import { bubble } from "./seat.js";
import { stakes, termsOf } from "./stakes.js";
import { playedAs, takenBy, unlistedReadings } from "./wilds.js";

/** @import { DoudizhuState } from "../types.js" */
/** @import { Shown, View } from "./scene.js" */
/** @typedef {import("./scene.js").Scene<DoudizhuState>} Scene */

const BOMBS = ["soft bomb", "bomb", "four wilds", "rocket"];

/**
 * @param {string[]} cards
 * @param {string} rank
 */
function countOf(cards, rank) {
  return cards.filter((card) => card === rank).length;
}

/**
 * A hand that has been shown lies open, whatever else the scene recalls.
 * @param {Scene} scene
 * @param {number} seat
 */
function faceUp(scene, seat) {
  return visibleCards({ ...scene, recall: scene.recall || scene.state.shown[seat - 1] > 0 }, seat);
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
    const nearCards = [...scene.state.played[nearest - 1], ...faceUp(scene, nearest)];
    return cards.map((card, i) => {
      const gone =
        countOf(scene.state.played[seat - 1], card) - (played ? countOf(cards, card) : 0);
      const nth = Math.max(gone, 0) + countOf(cards.slice(0, i), card);
      const start = seat === nearest ? 0 : countOf(nearCards, card);
      const suit = this.#order(card).at(seat === last ? -1 - nth : (start + nth) % 4);
      return { card, face: isJoker(card) ? card : card + suit, wild: card === scene.state.wild };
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

/**
 * A seat's move in the round that is going on.
 * @param {DoudizhuState} state
 * @param {number} seat
 * @returns {import("../types.js").Move | undefined}
 */
function lastMove(state, seat) {
  if (seat === state.turn) return undefined;
  const made = state.history.slice(1 - state.seats).findLast((move) => move.seat === seat);
  // A position may start with a move to beat.
  const move = seat === state.owner && state.table;
  return made ?? (move ? { move, cards: takenBy(move, state.wild), text: "" } : undefined);
}

/**
 * A move's cards as players lay them: the body first, then the kickers.
 * @param {Scene} scene
 * @param {Suits} suits
 * @param {number} seat
 * @param {string} move
 */
function laid(scene, suits, seat, move) {
  const played = playedAs(move);
  const ranks = played.map(({ rank }) => rank);
  return suits
    .dress(scene, seat, takenBy(move, scene.state.wild), true)
    .map((shown, i) => (played[i].star ? { ...shown, as: ranks[i] } : shown))
    .sort(
      (one, other) => countOf(ranks, other.as ?? other.card) - countOf(ranks, one.as ?? one.card),
    );
}

/**
 * @param {Scene} scene
 * @param {Suits} suits
 * @param {number} seat
 * @param {string} side
 */
function play(scene, suits, seat, side) {
  const move = lastMove(scene.state, seat);
  if (!move?.cards?.length) return h("div", { class: `play ${side}` }, bubble(move?.text));
  const cards = laid(scene, suits, seat, move.move).map((card) => tableCard(card, `seat${seat}`));
  const blast = BOMBS.includes(move.kind ?? "");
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
    terms: termsOf,
    prompt({ state, choices }) {
      if (!state.landlord) return t("Your turn: be the landlord?");
      if (state.doubling) return t("Your turn: double the stake?");
      if (!state.table) return t("Your turn: lead");
      return choices.length > 1 ? t("Your turn: beat it or pass") : t("You cannot beat it");
    },
    cards: {
      combines: true,
      anticlockwise: true,
      // The wilds come first, then the rest from the top down.
      hand: (scene, seat) =>
        suits
          .dress(scene, seat, faceUp(scene, seat), false)
          .reverse()
          .sort((one, other) => Number(other.wild) - Number(one.wild)),
      unlisted: ({ state }, cards) => unlistedReadings(state, cards),
      playing: (scene, cards) => suits.putFirst(scene, cards),
    },
  };
}
