// Dou Dizhu's cards with the suits that the state gives them. A seat's cards of one rank are a
// stack, which is played from the top.

/** @import { DoudizhuState } from "../types.js" */
/** @import { Shown } from "./scene.js" */

/** The `suit_key` of the study pages, which hold the record and so have nothing to hide. */
export const STUDY_SUITS = "study";

/**
 * @param {string[]} cards
 * @param {string} rank
 */
export function countOf(cards, rank) {
  return cards.filter((card) => card === rank).length;
}

/**
 * Jokers, and any other cards that `stacks` lacks, stay as they are.
 * @param {string[]} cards
 * @param {string} stacks one of the texts in the state's `suits`
 * @param {(rank: string) => number} [above] how many of a rank come before these cards
 */
export function withSuits(cards, stacks, above = () => 0) {
  return cards.map((card, i) => {
    const stack = stacks.match(new RegExp(`${card}.`, "g"));
    return stack?.[above(card) + countOf(cards.slice(0, i), card)] ?? card;
  });
}

/**
 * @param {DoudizhuState} state
 * @param {number} seat
 * @param {string[]} cards
 * @param {boolean} played whether they are the seat's last move, and not in its hand
 * @returns {Shown[]}
 */
export function dress(state, seat, cards, played) {
  const above = (/** @type {string} */ rank) =>
    countOf(state.played[seat - 1], rank) - (played ? countOf(cards, rank) : 0);
  return withSuits(cards, state.suits.seats[seat - 1], above).map((face, i) => ({
    card: cards[i],
    face,
    wild: cards[i] === state.wild,
  }));
}
