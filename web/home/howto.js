// How to play each game, in a few lines.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { optionsOf } from "../spec.js";
import { doudizhuRules } from "./doudizhu-rules.js";
import { durakRules } from "./durak-rules.js";
import { keys } from "./keys.js";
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

/**
 * @param {Game} game
 * @param {string} spec the rules in force
 */
export function openHowTo(game, spec) {
  const lines = (RULES[game.name]?.(optionsOf(spec)) ?? []).map((line) => line && h("p", {}, line));
  openDialog(game.label, lines, ruleChips(houseRules(game, spec)), keys(game));
}
