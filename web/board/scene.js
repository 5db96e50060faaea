// What the board hands to the view of a game, and what such a view provides.

/** @import { Child } from "../dom.js" */
/** @import { Move, State } from "../types.js" */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} [bot]
 * @property {string} [face] the address of a bot's picture
 * @property {string} [level] a bot's, in words
 * @property {number} [strength] the place of that level among all, from 1
 * @property {string} [note] such as "away"
 * @property {string} [total] the running score
 */

/**
 * @template {State} [S=State]
 * @typedef {object} Scene
 * @property {S} state
 * @property {Move[]} choices the moves on offer
 * @property {number} bottom the nearest seat
 * @property {Player[]} players
 * @property {boolean} recall whether cards that everyone has seen lie face up in other hands
 * @property {(move: string) => Promise<void>} send settles when the move is made or refused
 */

/**
 * A card on the screen. `card` is the engine's name for it. `face` tells it from all others, and
 * names its picture. A wild that has been played `as` another rank is drawn as that rank.
 * @typedef {{card: string, face: string, wild?: boolean, as?: string}} Shown
 */

/**
 * @template {State} [S=any]
 * @typedef {object} View
 * @property {(scene: Scene<S>) => Child | Child[]} middle the middle of the table
 * @property {(state: S, seat: number) => string} [role]
 * @property {(state: S, seat: number) => string[]} [terms] short labels, pinned to a seat's badge
 * @property {(state: S, seat: number) => string | undefined} [saying] what a seat has just said
 * @property {(scene: Scene<S>) => string} [prompt] for the player who is to move
 * @property {(state: S) => number[]} [awaited] those that the table waits for; by default `turn`
 * @property {(state: S, seat: number) => number | undefined} [team] from 1, where teams are fixed
 * @property {CardView<S>} [cards]
 */

/**
 * @template {State} S
 * @typedef {object} CardView
 * @property {(scene: Scene<S>, seat: number) => Shown[]} hand the cards that lie face up, in order
 * @property {boolean} [combines] moves are gathered from several cards: a tap never plays at once
 * @property {boolean} [anticlockwise]
 * @property {(scene: Scene<S>, cards: string[]) => Move[]} [unlisted] legal moves of just these
 *   cards that are not among the choices
 * @property {(state: S, moves: Move[]) => Move[]} order the moves as "Next option" offers them
 * @property {(scene: Scene<S>, face: string) => string | undefined} [exit] the `data-place` that a
 *   card flies to when it is no longer shown
 * @property {(before: S, after: S) => S | undefined} [interlude] to show for a moment in between
 */

/**
 * The cards of a hand that the scene shows.
 * @param {Scene<import("../types.js").CardState>} scene
 * @param {number} seat
 */
export function visibleCards({ state, recall }, seat) {
  const whole = seat === state.seat ? state.hand : state.hands?.[seat - 1];
  return whole ?? (recall ? state.known[seat - 1] : []);
}

/**
 * Those of `among` that make up `cards`, or undefined if some are missing.
 * @param {string[]} cards
 * @param {Shown[]} among
 */
export function gather(cards, among) {
  const rest = [...among];
  const found = cards.flatMap((card) => {
    const index = rest.findIndex((shown) => shown.card === card);
    return index < 0 ? [] : rest.splice(index, 1);
  });
  return found.length === cards.length ? found : undefined;
}

/**
 * @param {State} state
 * @param {View} view
 */
export function awaitedSeats(state, view) {
  return state.turn ? (view.awaited?.(state) ?? [state.turn]) : [];
}

/**
 * The seats in the order of play, from the nearest.
 * @param {Scene} scene
 */
export function seatsFromBottom({ state, bottom }) {
  return Array.from({ length: state.seats }, (_, step) => ((bottom - 1 + step) % state.seats) + 1);
}
