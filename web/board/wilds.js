// Dou Dizhu's wild cards. A move is written as it is played, with a `*` after each card that a wild
// stands for.

/** @import { DoudizhuState, Move } from "../types.js" */

/**
 * The cards of a written move, as they are played.
 * @param {string} move
 */
export function playedAs(move) {
  return (move.match(/.\*?/g) ?? []).map((card) => ({ rank: card[0], star: card.length > 1 }));
}

/**
 * The cards that a written move takes from the hand.
 * @param {string} move
 * @param {string | null} wild
 */
export function takenBy(move, wild) {
  return playedAs(move).map(({ rank, star }) => (star && wild ? wild : rank));
}

/**
 * The readings of some cards that are legal but not among the state's `choices`: a hand with
 * thousands of moves has objects only for those that waste the fewest wilds.
 * @param {DoudizhuState} state
 * @param {string[]} cards
 * @returns {Move[]}
 */
export function unlistedReadings({ moves, choices, wild }, cards) {
  if (moves.length === choices.length || !cards.includes(wild ?? "")) return [];
  const listed = new Set(choices.map(({ move }) => move));
  const wanted = cards.toSorted().join();
  const ranksOf = (/** @type {string} */ move) => move.replaceAll("*", "");
  // The same move with fewer wilds is listed, and has the same label.
  const labelOf = (/** @type {string} */ move) =>
    choices.find((choice) => ranksOf(choice.move) === ranksOf(move))?.label;
  return moves
    .filter((move) => ranksOf(move).length === cards.length && !listed.has(move))
    .filter((move) => takenBy(move, wild).sort().join() === wanted)
    .map((move) => ({ move, text: move, label: labelOf(move), cards }));
}
