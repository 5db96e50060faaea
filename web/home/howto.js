// How to play each game, in a few lines.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { optionsOf, ruleTexts } from "../spec.js";
import { doudizhuRules } from "./doudizhu-rules.js";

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

/** @type {Record<string, (options: Record<string, string>) => string[]>} */
const RULES = {
  durak,
  doudizhu: doudizhuRules,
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
 * @param {string} spec with the house rules in force
 */
export function openHowTo(game, spec) {
  const houseRules = ruleTexts(game, spec);
  const lines = (RULES[game.name]?.(optionsOf(spec)) ?? []).map((line) => h("p", {}, line));
  openDialog(game.label, lines, houseRules.length > 0 && ruleChips(houseRules), keys(game));
}

/** @param {string[]} houseRules */
export function ruleChips(houseRules) {
  const chips = houseRules.map((rule) => h("li", {}, rule));
  return h("ul", { class: "chips", "aria-label": t("House rules") }, chips);
}
