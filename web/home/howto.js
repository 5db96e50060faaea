// How to play each game, under the rules in force.

import { button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { commaList, t } from "../i18n.js";
import { optionsOf } from "../spec.js";
import { doudizhuRules } from "./doudizhu-rules.js";
import { durakRules } from "./durak-rules.js";
import { hasGuide, startGuidedGame } from "./guided.js";
import { keys } from "./keys.js";
import { houseRules, ruleChips } from "./rules.js";

/** @import { Game } from "../types.js" */
/** @import { Options } from "./rules.js" */
/** @typedef {[string, (string | HTMLElement | false | undefined)[]]} Section heading and lines */

/** @param {Options} options */
function nimRules({ heaps, misere }) {
  return [
    t("The heaps hold {heaps} matches. Take any number from one heap.", {
      heaps: commaList(heaps.split("-")),
    }),
    misere === "on"
      ? t("Whoever takes the last match loses.")
      : t("Whoever takes the last match wins."),
  ];
}

/** @type {Record<string, (options: Options) => Section[]>} each gets every option, set or not */
const RULES = {
  durak: durakRules,
  doudizhu: doudizhuRules,
  tictactoe: () => [["", [t("Get three in a row, a column or a diagonal. X moves first.")]]],
  connect4: () => [
    ["", [t("Drop discs into the columns, and get four in a line. Red moves first.")]],
  ],
  nim: (options) => [["", nimRules(options)]],
  rps: () => [["", [t("Rock beats scissors, scissors beat paper, and paper beats rock.")]]],
};

/**
 * @param {Game} game
 * @param {string} spec
 */
export function rulesOf(game, spec) {
  const defaults = Object.fromEntries(game.options.map((rule) => [rule.name, rule.default]));
  const sections = RULES[game.name]?.({ ...defaults, ...optionsOf(spec) }) ?? [];
  return sections.map(([heading, lines]) =>
    h(
      "section",
      { class: "topic" },
      heading && h("h3", {}, heading),
      lines.map((line) => (typeof line === "string" ? h("p", {}, line) : line)),
    ),
  );
}

/**
 * @param {Game} game
 * @param {string} spec the rules in force
 */
export function openHowTo(game, spec) {
  const guided =
    hasGuide(game) &&
    button(t("Play a guided game"), () => startGuidedGame(game), { icon: "hint" });
  openDialog(
    game.label,
    ruleChips(houseRules(game, spec)),
    guided,
    rulesOf(game, spec),
    keys(game),
  );
}
