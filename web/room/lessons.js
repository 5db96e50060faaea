// What the guide says: a few words to begin with, and then what each situation means.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { suitName } from "../board/card.js";
import { t } from "../i18n.js";

/** @import { DoudizhuState, DurakState, State } from "../types.js" */

const BOMBS = ["bomb", "rocket"];

function aboutTheCoach() {
  return t("Each turn I pick a good move for you. Press the gold button, or choose other cards.");
}

/**
 * @param {State} state
 * @param {string} kind
 */
function may({ choices }, kind) {
  return choices.some((choice) => choice.kind === kind);
}

/** @param {DurakState} state */
function attacking(state) {
  if (!state.table.length) {
    if (!state.ply) return t("You attack first. Lead a low card, and save your trumps.");
    return state.deck_size
      ? t("Hands are filled to six from the deck, and you attack. Low cards go first.")
      : t("The deck is gone, so nobody draws. Be the first to run out of cards!");
  }
  if (!state.choices.length) return t("Your opponent must cover your card, or take it.");
  if (!may(state, "throw in")) return t("You have no rank that lies on the table: the bout ends.");
  return state.taking
    ? t("Your opponent takes. First you may add cards of any rank on the table.")
    : t("It is covered. Throw in a card of any rank on the table, or end the bout.");
}

/** @param {DurakState} state */
function defending(state) {
  if (may(state, "cover")) return t("Defend: cover with a higher card of that suit, or a trump.");
  if (may(state, "take")) return t("You cannot beat it, so take the cards. You lose your attack.");
  if (state.taking) return t("Before you take, your opponent may add cards of the same ranks.");
  return state.table.length
    ? t("All is covered. If nothing is thrown in, the cards are discarded and you attack.")
    : t("Now your opponent attacks.");
}

/** @param {DoudizhuState} state */
function answering({ choices, seat, landlord, owner }) {
  const plays = choices.filter(({ kind }) => kind !== "pass");
  if (!plays.length) return t("You have nothing higher of this kind, so pass.");
  if (seat !== landlord && owner !== landlord)
    return t("The other peasant played this. You win together, so it is often best to pass.");
  return plays.every(({ kind = "" }) => BOMBS.includes(kind))
    ? t("Only a bomb will do: four of a rank, or both jokers. It doubles the stake.")
    : t("Beat it with as many cards of the same kind, but higher. Or pass, and wait for later.");
}

/** @param {DoudizhuState} state */
function doudizhuLesson(state) {
  if (!state.landlord)
    return t(
      "The highest bid makes you landlord, with three more cards. Jokers, 2s and bombs are worth a bid.",
    );
  if (!state.choices.length)
    return t("Each player beats the last cards or passes. After two passes, a new round begins.");
  if (state.table) return answering(state);
  return state.played[Number(state.seat) - 1].length
    ? t("Both passed, so lead what you like. Shed low cards; high ones win the lead back.")
    : t("Lead a solo, a pair, a trio with an extra card or pair, or a chain of five or more.");
}

/** @type {Record<string, {opening: (state: any) => string[], lesson: (state: any) => string}>} */
export const COURSES = {
  durak: {
    opening: (/** @type {DurakState} */ { trump }) => [
      t("Get rid of your cards. The last player who holds any is the durak, the fool."),
      t(
        "The card under the deck names the trump: {suit}. Trumps beat all other suits. Aces are high.",
        {
          suit: suitName(trump),
        },
      ),
      aboutTheCoach(),
    ],
    lesson: (state) => (state.defender === state.seat ? defending(state) : attacking(state)),
  },
  doudizhu: {
    opening: () => [
      t("One landlord plays against two peasants. The first empty hand wins for its side."),
      t("From low to high: 3 to 10, J, Q, K, A, 2, and the jokers. Suits do not count."),
      aboutTheCoach(),
    ],
    lesson: doudizhuLesson,
  },
};
