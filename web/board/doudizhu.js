// Dou Dizhu on the board: the hands, and each seat's last move in front of it.

import { capitalised } from "../controls.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { tableCard } from "./card.js";
import { BOMBS, sensibleFirst } from "./options.js";
import { seatsFromBottom, visibleCards } from "./scene.js";
import { bubble } from "./seat.js";
import { stakes, termsOf } from "./stakes.js";
import { countOf, dress } from "./suits.js";
import { playedAs, takenBy, unlistedReadings } from "./wilds.js";

/** @import { DoudizhuState } from "../types.js" */
/** @import { View } from "./scene.js" */
/** @typedef {import("./scene.js").Scene<DoudizhuState>} Scene */

/**
 * A hand that has been shown lies open, whatever else the scene recalls.
 * @param {Scene} scene
 * @param {number} seat
 */
function faceUp(scene, seat) {
  return visibleCards({ ...scene, recall: scene.recall || scene.state.shown[seat - 1] > 0 }, seat);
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
 * @param {number} seat
 * @param {string} move
 */
function laid(scene, seat, move) {
  const played = playedAs(move);
  const ranks = played.map(({ rank }) => rank);
  const { state } = scene;
  return dress(state, seat, takenBy(move, state.wild), true)
    .map((shown, i) => (played[i].star ? { ...shown, as: ranks[i] } : shown))
    .sort(
      (one, other) => countOf(ranks, other.as ?? other.card) - countOf(ranks, one.as ?? one.card),
    );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} side
 */
function play(scene, seat, side) {
  const move = lastMove(scene.state, seat);
  if (!move?.cards?.length) return h("div", { class: `play ${side}` }, bubble(move?.text));
  const cards = laid(scene, seat, move.move).map((card) => tableCard(card, `seat${seat}`));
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
  return {
    middle(scene) {
      const sides = scene.state.seats > 2 ? ["near", "right", "left"] : ["near", "far"];
      const plays = seatsFromBottom(scene).map((seat, i) => play(scene, seat, sides[i]));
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
        dress(scene.state, seat, faceUp(scene, seat).toReversed(), false).sort(
          (one, other) => Number(other.wild) - Number(one.wild),
        ),
      unlisted: ({ state }, cards) => unlistedReadings(state, cards),
      order: sensibleFirst,
    },
  };
}
