// The ways of playing a game that have names of their own. Each is just a set of house rules.

import { segments } from "../controls.js";
import { t } from "../i18n.js";
import { optionsOf, specOf } from "../spec.js";

/** @import { Game, Named } from "../types.js" */

/**
 * @param {Game} game
 * @returns {Named[]} each named by its spec
 */
export function modesOf(game) {
  if (game.name !== "doudizhu") return [];
  /** @type {[string, Record<string, string>][]} */
  const modes = [
    [t("Classic"), {}],
    [t("Rob and double"), { bidding: "rob", double: "super", show: "on" }],
    [t("Wild cards"), { wild: "on" }],
    [t("No shuffle"), { shuffle: "clumped" }],
    [t("Duel"), { duel: "on" }],
  ];
  // A page that does without some of the rules does without the modes that need them.
  const isOffered = (/** @type {string} */ rule) => game.options.some(({ name }) => name === rule);
  return modes
    .filter(([, options]) => Object.keys(options).every(isOffered))
    .map(([label, options]) => ({ name: specOf(game, options), label }));
}

/**
 * The modes as a row, in which the one that has just these options is chosen.
 * @param {Game} game
 * @param {Record<string, string>} options
 * @param {(options: Record<string, string>) => void} onChoose
 */
export function modeControl(game, options, onChoose) {
  const modes = modesOf(game);
  if (!modes.length) return null;
  const row = segments(t("Mode"), modes, specOf(game, options), (spec) =>
    onChoose(optionsOf(spec)),
  );
  row.classList.add("mode-row");
  return row;
}
