// The order in which "Next option" offers Dou Dizhu's moves. It is a rule of thumb that looks at
// the hand alone, so it may be used among friends, where hints may not.

import { playedAs } from "./wilds.js";

/** @import { DoudizhuState, Move } from "../types.js" */

const RANKS = "3456789TJQKA2BR";
const CHAIN_END = RANKS.indexOf("2");
const SHORTEST_CHAINS = [5, 3, 2]; // of solos, pairs and trios
const BROKEN_BOMB = 3; // in turns, what it costs

export const BOMBS = ["soft bomb", "bomb", "four wilds", "rocket"];

/** @param {string[]} cards */
function countsOf(cards) {
  return [...RANKS].map((rank) => cards.filter((card) => card === rank).length);
}

/** @param {number[]} counts */
function bombsIn(counts) {
  return counts.filter((count) => count === 4).length + counts[13] * counts[14];
}

/**
 * The fewest turns in which a hand could be played out.
 * @param {number[]} counts
 * @param {Map<string, number>} found for the hands met so far
 * @returns {number}
 */
function turnsFor(counts, found) {
  const key = counts.join("");
  if (found.has(key)) return Number(found.get(key));
  const [solos, pairs, trios, fours] = [1, 2, 3, 4].map(
    (size) => counts.filter((count) => count === size).length,
  );
  const loose = solos + pairs - counts[13] * counts[14];
  let fewest = fours + Math.max(trios, loose); // each trio takes a kicker
  SHORTEST_CHAINS.forEach((shortest, i) => {
    for (let first = 0; first < CHAIN_END; first++) {
      const rest = [...counts];
      for (let last = first; last < CHAIN_END && (rest[last] -= i + 1) >= 0; last++)
        if (last - first + 1 >= shortest) fewest = Math.min(fewest, 1 + turnsFor(rest, found));
    }
  });
  found.set(key, fewest);
  return fewest;
}

/**
 * What a move has in common with those that differ from it only in their kickers.
 * @param {Move} move
 */
function bodyOf({ move, kind }) {
  const counts = countsOf(playedAs(move).map(({ rank }) => rank));
  return `${kind} ${counts.map((count) => Number(count === Math.max(...counts))).join("")}`;
}

/**
 * First the moves that leave the hand in the best shape, the lowest of them first; then the bombs;
 * and last the same moves with worse kickers.
 * @param {DoudizhuState} state
 * @param {Move[]} moves
 */
export function sensibleFirst({ hand }, moves) {
  const held = countsOf(hand ?? []);
  const found = new Map();
  const rated = moves.map((move) => {
    const cards = move.cards ?? [];
    const rest = countsOf(cards).map((count, rank) => held[rank] - count);
    const isBomb = BOMBS.includes(move.kind ?? "");
    const turns = turnsFor(rest, found);
    const wilds = move.move.split("*").length - 1;
    const harm = isBomb ? RANKS.length : wilds + BROKEN_BOMB * (bombsIn(held) - bombsIn(rest));
    const height = cards.reduce((sum, card) => sum + RANKS.indexOf(card), 0) / cards.length;
    return { move, cost: turns && turns + harm, height };
  });
  rated.sort((one, other) => one.cost - other.cost || one.height - other.height);
  const bodies = rated.map(({ move }) => bodyOf(move));
  const firsts = rated.filter((_, i) => bodies.indexOf(bodies[i]) === i);
  return [...new Set([...firsts, ...rated])].map(({ move }) => move);
}
