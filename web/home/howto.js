// How to play each game, in a few lines.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { optionsOf } from "../spec.js";
import { doudizhuRules } from "./doudizhu-rules.js";
import { durakRules } from "./durak-rules.js";
import { houseRules, ruleChips } from "./rules.js";

/** @import { Game } from "../types.js" */

/** @type {Record<string, (options: Record<string, string>) => (string | false | undefined)[]>} */
const RULES = {
  durak: durakRules,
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
 * @param {string} spec the rules in force
 */
export function openHowTo(game, spec) {
  const lines = (RULES[game.name]?.(optionsOf(spec)) ?? []).map((line) => line && h("p", {}, line));
  openDialog(game.label, lines, ruleChips(houseRules(game, spec)), keys(game));
}
