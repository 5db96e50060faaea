// Suits for Dou Dizhu, whose engine knows only ranks. They follow from public facts alone, so all
// players see the same card on the table, and no suit betrays another hand.
//
// In each rank every seat has a suit of its own, and the fourth goes to whoever first plays two.
// So a card keeps its suit, unless another seat plays that suit first for want of any other.

import { isJoker } from "./card.js";

/** @import { DoudizhuState } from "../types.js" */
/** @import { Shown } from "./scene.js" */
/** @typedef {{seat: number, cards: string[]}} Lot */

const SUITS = "SHCD";
// By seat, the suits that its cards of a rank would like, in turn. In a duel they never clash.
const WISHES = { 2: ["0321", "1230"], 3: ["0312", "1320", "2301"] };

/**
 * Those of `cards` that are left when each of `gone` has been taken out once.
 * @param {string[]} cards
 * @param {string[]} gone
 */
function without(cards, gone) {
  const rest = [...gone];
  return cards.filter((card) => !rest.includes(card) || !rest.splice(rest.indexOf(card), 1));
}

/**
 * All the cards that the viewer knows, in the order in which they get their suits.
 * @param {DoudizhuState} state
 * @param {Lot[]} laid the moves on the table, oldest first
 * @returns {Lot[]}
 */
function lotsOf({ played, known, hand, hands, hand_sizes: sizes, seat: viewer, turn }, laid) {
  const held = known.map((cards, i) => (i + 1 === viewer ? hand : hands?.[i]) ?? cards);
  const bySeat = (/** @type {(i: number) => string[]} */ cardsOf) =>
    played.map((_, i) => ({ seat: i + 1, cards: cardsOf(i) }));
  // Where every hand lies open to all, no suit need ever change.
  const open = known.every((cards, i) => (hands?.[i] ?? cards).length === sizes[i]);
  if (open && turn) return bySeat((i) => [...played[i], ...held[i]]);
  const lying = (/** @type {number} */ i) => laid.find(({ seat }) => seat === i + 1)?.cards ?? [];
  return [
    ...bySeat((i) => without(played[i], lying(i))),
    ...laid,
    ...bySeat((i) => known[i]),
    ...bySeat((i) => without(held[i], known[i])),
  ];
}

/**
 * By seat and rank: the suits of its cards, the played ones first.
 * @param {DoudizhuState} state
 * @param {Lot[]} laid
 */
function suitsOf(state, laid) {
  /** @type {Record<string, string[]>} */
  const given = {};
  const taken = new Set();
  for (const { seat, cards } of lotsOf(state, laid))
    for (const card of cards) {
      const wishes = [...WISHES[state.seats === 2 ? 2 : 3][seat - 1]];
      const suits = wishes.map((wish) => SUITS[(Number(wish) + card.charCodeAt(0)) % 4]);
      const suit = suits.find((each) => !taken.has(card + each)) ?? suits[0];
      taken.add(card + suit);
      (given[seat + card] ??= []).push(suit);
    }
  return given;
}

/**
 * @param {DoudizhuState} state
 * @param {Lot[]} laid the moves on the table, oldest first
 * @param {Lot} lot
 * @param {boolean} played whether it is one of those moves, and not a hand
 * @returns {Shown[]}
 */
export function dress(state, laid, { seat, cards }, played) {
  const suits = suitsOf(state, laid);
  const earlier = played ? without(state.played[seat - 1], cards) : state.played[seat - 1];
  return cards.map((card, i) => {
    const nth = [...earlier, ...cards.slice(0, i)].filter((each) => each === card).length;
    const picture = isJoker(card) ? card : card + (suits[seat + card]?.[nth] ?? "S");
    return { card, face: `${card}-${seat}-${nth}`, picture, wild: card === state.wild };
  });
}
