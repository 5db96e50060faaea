// Why a game ended as it did, and where its points come from. The facts are all the state's.

import { cardTile } from "../board/card.js";
import { h } from "../dom.js";
import { listOf, t } from "../i18n.js";
import { gameName, optionsOf } from "../spec.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Child } from "../dom.js" */
/** @import { DoudizhuState, DurakState, State } from "../types.js" */

/** @param {...(Child | Child[])} content */
function reason(...content) {
  return h("p", { class: "reason" }, ...content);
}

/**
 * @param {State} state
 * @param {number} score
 */
function seatsWith({ scores = [] }, score) {
  return scores.flatMap((each, i) => (each === score ? i + 1 : []));
}

/**
 * @param {number[]} seats
 * @param {Player[]} players
 */
function namesAt(seats, players) {
  return listOf(seats.map((seat) => players[seat - 1].name));
}

/**
 * @param {DurakState} state
 * @param {Player[]} players
 */
function durak(state, players) {
  const losers = seatsWith(state, 0);
  const last = losers.length ? losers : seatsWith(state, 0.5);
  const names = namesAt(last, players);
  const holding = last.some((seat) => state.hand_sizes[seat - 1]);
  if (!losers.length)
    return reason(
      holding
        ? t("No durak: thirty bouts went by with no card drawn or discarded.")
        : t("No durak: {names} went out in the same bout.", { names }),
    );
  if (!holding)
    return reason(
      t("The last players went out together. With no draws, the defence loses: {names}.", {
        names,
      }),
    );
  const cards = losers.flatMap((seat) => state.hands?.[seat - 1] ?? []);
  const who =
    losers.length > 1
      ? t("{names} are the duraks, left with:", { names })
      : losers[0] === state.seat
        ? t("You are the durak, left with:")
        : t("{name} is the durak, left with:", { name: names });
  return reason(who, " ", h("span", { class: "left-over" }, cards.map(cardTile)));
}

/**
 * @param {DoudizhuState} state
 * @param {Player[]} players
 */
function doudizhu(state, players) {
  const winners = seatsWith(state, 1);
  const names = namesAt(winners, players);
  if (winners[0] === state.landlord) return reason(t("The landlord wins: {names}", { names }));
  if (!state.handicap) return reason(t("The peasants win: {names}", { names }));
  return reason(
    t("The peasant wins, with a handicap of {n}: {names}", { names, n: state.handicap }),
  );
}

/**
 * @param {State} state
 * @param {Player[]} players
 */
function nim({ game, history }, players) {
  const name = players[(history.at(-1)?.seat ?? 1) - 1].name;
  return reason(
    optionsOf(game).misere === "on"
      ? t("{name} took the last match, which loses.", { name })
      : t("{name} took the last match, which wins.", { name }),
  );
}

/**
 * @param {State} state
 * @param {Player[]} players
 */
function grid(state, players) {
  const names = namesAt(seatsWith(state, 1), players);
  return reason(
    names ? t("A full line: {names}", { names }) : t("The board is full, and nobody has a line."),
  );
}

/** @param {State} state */
function rps(state) {
  return seatsWith(state, 0.5).length > 0 && reason(t("Both showed the same sign."));
}

/** @type {Record<string, (state: any, players: Player[]) => Child>} */
const REASONS = { durak, doudizhu, nim, tictactoe: grid, connect4: grid, rps };

/**
 * @param {State} state at the end; with all hands open, it names the cards that were left
 * @param {Player[]} players
 */
export function reasonOf(state, players) {
  const { resigned, seat } = state;
  if (!resigned) return REASONS[gameName(state.game)]?.(state, players);
  const { name } = players[resigned - 1];
  return reason(resigned === seat ? t("You gave up.") : t("{name} gave up.", { name }));
}

/**
 * @param {DoudizhuState} state
 * @param {number} seat
 */
function doublingName({ game, landlord, factors }, seat) {
  if (factors[seat - 1] > 2) return t("Super double");
  return seat === landlord && optionsOf(game).double === "redouble" ? t("Redouble") : t("Double");
}

/**
 * Each thing that has raised the points, by name.
 * @param {DoudizhuState} state
 * @param {Player[]} players
 */
function factorsOf(state, players) {
  const { stake, base, robs, multipliers, factors, landlord, scores = [], cap } = state;
  /** @type {[Child | Child[], number][]} */
  const named = [
    [t("Robbing"), stake / base],
    [t("Bombs"), multipliers.bombs],
    [scores[Number(landlord) - 1] ? t("Spring") : t("Reverse spring"), multipliers.spring],
    [t("Open hand"), multipliers.show],
    ...factors.map((factor, i) => {
      const name = [doublingName(state, i + 1), " · ", h("bdi", {}, players[i].name)];
      return /** @type {[Child[], number]} */ ([name, factor]);
    }),
  ];
  return [
    // In a duel a rob adds to the stake, and multiplies nothing.
    robs > 0 && stake === base && h("li", {}, t("Robbing"), " ", h("b", {}, `+${robs}`)),
    ...named.map(([name, n]) => n > 1 && h("li", {}, name, " ", h("b", {}, `×${n}`))),
    cap && h("li", {}, t("Cap {n}", { n: cap })),
  ];
}

/**
 * The sum behind the viewer's points, or the landlord's, in a game of Dou Dizhu.
 * @param {State | DoudizhuState} state
 * @param {Player[]} players
 */
export function reckoningOf(state, players) {
  if (!("multiples" in state) || !state.landlord) return null;
  const { base, multiples, landlord } = state;
  const seat = state.seat ?? landlord;
  // The landlord settles with each peasant.
  const parts = multiples.filter((_, i) => (seat === landlord ? i + 1 !== seat : i + 1 === seat));
  return h(
    "ul",
    { class: "chips reckoning" },
    h("li", { class: "sum" }, t("Stake {n}", { n: base })),
    h("li", { class: "sum" }, t("Multiplier {n}", { n: parts.join(" + ") })),
    factorsOf(state, players),
  );
}
