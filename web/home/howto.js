// How to play each game, in a few lines.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

/** @import { Game } from "../types.js" */

function durak() {
  return [
    t("Get rid of your cards. The last player who holds any is the durak, the fool."),
    t(
      "Lead a card, or several of one rank. The next player covers each with a higher card of its suit or with a trump, or takes them all.",
    ),
    t(
      "The others may throw in cards of any rank that lies on the table. If all are covered, they are discarded and the defender leads.",
    ),
    t("After each bout, hands are filled to six from the deck. Its face-up card names the trump."),
    t(
      "Tap a card or drag it to the table. If it can be played in several ways, choose one with the buttons.",
    ),
  ];
}

function doudizhu() {
  return [
    t(
      "The highest bidder takes the three cards of the kitty and plays as landlord against two peasants. The first empty hand wins for its side.",
    ),
    t(
      "From low to high: 3 to 10, J, Q, K, A, 2, the black joker, the red joker. Suits do not count.",
    ),
    t(
      "Lead a solo, a pair, a trio (alone, or with a solo or a pair), a chain of five solos, three pairs or two trios or more, or a four with two solos or pairs. Chains stop at the ace.",
    ),
    t(
      "Beat the last move with a higher one of the same kind and length, or pass. A bomb (four of a rank) and the rocket (both jokers) beat the rest, and double the stake.",
    ),
    t("Tap cards or sweep across them, then press Play or drag them to the table."),
  ];
}

/** @type {Record<string, () => string[]>} */
const RULES = {
  durak,
  doudizhu,
  tictactoe: () => [t("Get three in a row, a column or a diagonal. X moves first.")],
  connect4: () => [t("Drop discs into the columns, and get four in a line. Red moves first.")],
  nim: () => [t("Take any number of matches from one heap. Whoever takes the last match wins.")],
  rps: () => [t("Rock beats scissors, scissors beat paper, and paper beats rock.")],
};

/** @param {Game} game */
function keys({ cards }) {
  const rows = [
    ["← →", t("Move the focus")],
    [t("Space"), cards ? t("Pick a card") : t("Make the move")],
    cards && ["Enter", t("Make the move")],
    cards && ["N", t("Next option")],
    cards && ["P", t("Pass, take or say done")],
    cards && ["Esc", t("Put the cards back")],
    ["H", t("Hint")],
    ["U", t("Undo")],
    cards && ["C", t("Counter")],
  ];
  const items = rows.map((row) => row && h("li", {}, h("kbd", {}, row[0]), row[1]));
  return h("ul", { class: "keys", "aria-label": t("Keys") }, items);
}

/**
 * @param {Game} game
 * @param {string[]} houseRules those in force, in words
 */
export function openHowTo(game, houseRules) {
  const lines = (RULES[game.name]?.() ?? []).map((line) => h("p", {}, line));
  openDialog(game.label, lines, houseRules.length > 0 && ruleChips(houseRules), keys(game));
}

/** @param {string[]} houseRules */
export function ruleChips(houseRules) {
  const chips = houseRules.map((rule) => h("li", {}, rule));
  return h("ul", { class: "chips", "aria-label": t("House rules") }, chips);
}
