// Starting a guided game, and offering one to a newcomer.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { load, save } from "../storage.js";
import { goTo, openRoom } from "./tables.js";

/** @import { Game } from "../types.js" */

/**
 * Under the plainest rules. The newcomer starts, with a good hand that suits the lessons.
 * @type {Record<string, string>}
 */
const DEALS = {
  durak:
    "game: durak; hand1: 6S 7D AC AS 8H KH; hand2: 8S 7C 9C 9D JD 9H; trump: H; turn: 1; " +
    "deck: AH 6C QH 7S KD 8C AD 6D JH 9S KC 10D QS 8D KS 10C QD JS 7H JC QC 10S 6H 10H",
  doudizhu:
    "game: doudizhu; hand1: 345679999JJJKK22R; hand2: 33445678TTJQQKAA2; " +
    "hand3: 345567788TTQQKA2B; kitty: 68A",
};

/** @param {Game} game */
export function hasGuide({ name }) {
  return name in DEALS;
}

/**
 * Whether the game on this table is a guided one.
 * @param {{id: string, deal: number}} room
 */
export function isGuided({ id, deal }) {
  return deal === 1 && load("guide", "") === id;
}

export function endGuide() {
  save("guide", "");
}

/**
 * Makes no more offers for this game.
 * @param {Game} game
 */
export function noteKnown({ name }) {
  save(`known.${name}`, true);
}

/** @param {Game} game */
export function startGuidedGame(game) {
  return goTo(async (signal) => {
    const room = await openRoom({ from: DEALS[game.name], level: "novice" }, signal);
    save("guide", room);
    noteKnown(game);
    return room;
  });
}

/**
 * The offer on the front page. It stays until the game has been played here, or it is declined.
 * @param {Game} game
 */
export function guideOffer(game) {
  if (!hasGuide(game) || load(`known.${game.name}`, false)) return null;
  const decline = () => {
    noteKnown(game);
    // Its space is kept, so that nothing else comes under the finger.
    offer.style.visibility = "hidden";
  };
  const offer = h(
    "div",
    { class: "guide-offer" },
    button(t("New to it? Learn as you play"), () => startGuidedGame(game), {
      look: "quiet small",
      icon: "hint",
    }),
    button(t("I know the rules"), decline, { look: "quiet small icon-only", icon: "close" }),
  );
  return offer;
}
