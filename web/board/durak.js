// Durak on the board: the deck and trump, the bout, and the discard.

import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { optionsOf } from "../spec.js";
import { cardImage, cardTile, isRed, suitName, suitSign, tableCard } from "./card.js";
import { visibleCards } from "./scene.js";

/** @import { DurakState } from "../types.js" */
/** @import { Scene, View } from "./scene.js" */

const PILE_LAYERS = 4;

/** @param {string} card */
function shown(card) {
  return { card, face: card };
}

/** @param {number} size */
function pile(size) {
  return Array.from({ length: Math.min(Math.ceil(size / 3), PILE_LAYERS) }, (_, layer) =>
    h("span", { class: "card layer", "--layer": layer }, cardImage(null)),
  );
}

/** @param {DurakState} state */
function deck({ deck_size: size, trump, trump_card: card }) {
  const label = t("Trump: {suit}. Cards in the deck: {n}", { suit: suitName(trump), n: size });
  const sign = h("span", { class: classes("suit", { red: isRed(trump) }) }, suitSign(trump));
  return h(
    "div",
    { class: classes("deck", { spent: !size }), role: "group", "aria-label": label, title: label },
    card && tableCard(shown(card)),
    h("span", { class: "pile", "data-place": "deck" }, pile(card ? size - 1 : size)),
    h("span", { class: "deck-label", "aria-hidden": "true" }, sign, size > 0 && size),
  );
}

/** @param {DurakState} state */
function discard({ discard: { length } }) {
  const label = t("Discarded: {n}", { n: length });
  const attributes = { role: "img", "aria-label": label, title: label, "data-place": "discard" };
  return h("div", { class: "pile discard", ...attributes }, pile(length));
}

/** @param {Scene<DurakState>} scene */
function bout({ state }) {
  const played = (/** @type {string} */ card) => {
    const seat = state.history.findLast(({ cards }) => cards?.includes(card))?.seat;
    return tableCard(shown(card), `seat${seat}`);
  };
  const pairs = state.table.map(({ attack, cover }) =>
    h(
      "div",
      { class: "pair", "data-target": !cover && attack },
      played(attack),
      cover && played(cover),
    ),
  );
  const perRow = [1, 2, 3].map((rows) => [`--in-${rows}`, Math.ceil(pairs.length / rows)]);
  return h(
    "div",
    {
      class: "bout",
      ...Object.fromEntries(perRow),
      role: "group",
      "aria-label": t("On the table"),
    },
    pairs,
  );
}

/**
 * A move that ends the bout is never on the table in any state, so it is put there for a moment.
 * @param {DurakState} before
 * @param {DurakState} after
 * @returns {DurakState | undefined}
 */
function interlude(before, after) {
  const move = after.history.at(-1);
  if (after.table.length || !move?.cards?.length) return undefined;
  const { cards, target, seat } = move;
  const covered = before.table.map((pair) =>
    pair.attack === target ? { ...pair, cover: cards[0] } : pair,
  );
  const added = target ? [] : cards.map((attack) => ({ attack, cover: null }));
  const without = (/** @type {string[]} */ hand) => hand.filter((card) => !cards.includes(card));
  return {
    ...before,
    choices: [],
    history: after.history,
    table: [...covered, ...added],
    hand: before.hand && without(before.hand),
    hands: before.hands?.map((hand) => hand && without(hand)),
    known: before.known.map(without),
    hand_sizes: before.hand_sizes.map((size, i) => size - (i + 1 === seat ? cards.length : 0)),
  };
}

/**
 * The move by which the trump was shown in this bout, if it is recent enough to be known.
 * @param {DurakState} state
 */
function showing({ shown, history }) {
  return shown ? history.findLast(({ kind }) => kind === "show trump") : undefined;
}

/**
 * @param {Scene<DurakState>} scene
 * @param {number} seat
 */
function faceUp(scene, seat) {
  const card = showing(scene.state)?.cards?.[0];
  const held = scene.state.known[seat - 1].filter((known) => known === card);
  return [...new Set([...visibleCards(scene, seat), ...held])];
}

/**
 * @param {DurakState} state
 * @param {number} seat
 */
function saying(state, seat) {
  const { history, turn, table, done } = state;
  const since = history.findLastIndex(({ kind }) => kind === "lead" || kind === "cover");
  const last = history.slice(since + 1).findLast((move) => move.seat === seat);
  if (!turn || turn === seat || last?.kind === "throw in") return undefined;
  // Under free order a take undoes what was said before it.
  const free = optionsOf(state.game).order === "free";
  if (free && table.length && last?.kind === "done" && !done.includes(seat)) return undefined;
  return last?.kind === "transfer" ? last.label : last?.text;
}

/**
 * @param {DurakState} state
 * @param {import("../types.js").Move[]} moves
 */
function cheapestFirst({ hand, trump }, moves) {
  const cost = (/** @type {{cards?: string[]}} */ { cards = [] }) =>
    Math.max(
      ...cards.map((card) => Number(hand?.indexOf(card)) + (card.endsWith(trump) ? 100 : 0)),
    );
  return moves.toSorted((one, other) => cost(one) - cost(other));
}

/** @returns {View<DurakState>} */
export function durak() {
  return {
    middle: (scene) => [
      deck(scene.state),
      bout(scene),
      discard(scene.state),
      scene.state.deck && h("p", { class: "deck-order" }, scene.state.deck.map(cardTile)),
    ],
    role(state, seat) {
      if (!state.turn) return state.scores?.[seat - 1] === 0 ? t("the durak") : "";
      if (state.out.includes(seat)) return t("out");
      if (seat === state.defender) return state.taking ? t("taking") : t("defending");
      return seat === state.leader ? t("attacking") : "";
    },
    saying,
    awaited: ({ turn, defender, actors }) => (turn && turn === defender ? [turn] : actors),
    team: ({ teams }, seat) =>
      teams ? teams.findIndex((team) => team.includes(seat)) + 1 : undefined,
    prompt({ state, choices }) {
      if (!state.table.length) return t("Your turn: lead");
      if (choices.some(({ kind }) => kind === "take")) return t("Your turn: cover or take");
      if (choices.every(({ kind }) => kind === "done")) return t("Nothing to throw in");
      return state.actors.length > 1 ? t("You may throw in") : t("Your turn: throw in?");
    },
    cards: {
      hand(scene, seat) {
        const isTrump = (/** @type {string} */ card) => Number(card.endsWith(scene.state.trump));
        const cards = faceUp(scene, seat);
        return cards.sort((one, other) => isTrump(one) - isTrump(other)).map(shown);
      },
      exit({ state }, face) {
        if (state.discard.includes(face)) return "discard";
        const holder = state.known.findIndex((cards) => cards.includes(face));
        return holder >= 0 ? `seat${holder + 1}` : undefined;
      },
      interlude,
      order: cheapestFirst,
    },
  };
}
