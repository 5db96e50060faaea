// Games' specs, such as "durak:players=3", read and written with the help of the catalogue.

import { commaList, labelled } from "./i18n.js";

/** @import { Catalogue, Game, HouseRule } from "./types.js" */

/** @param {string} spec */
export function gameName(spec) {
  return spec.split(":")[0];
}

/**
 * @param {Catalogue} catalogue
 * @param {string} spec
 */
export function gameOf({ games }, spec) {
  return games.find(({ name }) => name === gameName(spec));
}

/**
 * The options that a spec spells out.
 * @param {string} spec
 * @returns {Record<string, string>}
 */
export function optionsOf(spec) {
  const pairs = spec.split(":")[1]?.split(",") ?? [];
  return Object.fromEntries(pairs.map((pair) => pair.split("=")));
}

/** @type {Record<string, Record<string, string[]>>} by game: the rules that a choice leaves moot */
const MOOT = {
  doudizhu: {
    "duel=on": ["bidding", "players"],
    "players=2": ["allpass", "double", "show", "shuffle"],
    "bidding=off": ["allpass"],
    "open=on": ["show"],
  },
};

/**
 * The names of the rules that these options leave moot.
 * @param {string} game its name
 * @param {Record<string, string>} options
 */
export function mootRules(game, options) {
  const moot = new Set();
  for (const [choice, rules] of Object.entries(MOOT[game] ?? {})) {
    const [name, value] = choice.split("=");
    if (options[name] === value && !moot.has(name)) rules.forEach((rule) => moot.add(rule));
  }
  return moot;
}

/**
 * The house rules that make sense beside these options. Only they are offered, or put in a spec.
 * @param {Game} game
 * @param {Record<string, string>} options
 */
export function rulesThatApply(game, options) {
  const moot = mootRules(game.name, options);
  return game.options.filter(({ name }) => !moot.has(name));
}

/**
 * @param {Game} game
 * @param {Record<string, string>} options
 * @param {Record<string, string>} usual where that is not the engine's default
 */
function unusualRules(game, options, usual) {
  return rulesThatApply(game, options)
    .map((rule) => ({ rule, value: options[rule.name] ?? rule.default }))
    .filter(({ rule, value }) => value !== (usual[rule.name] ?? rule.default));
}

/**
 * @param {Game} game
 * @param {Record<string, string>} options
 * @param {Record<string, string>} [usual] values to leave out, in place of the engine's defaults
 */
export function specOf(game, options, usual = {}) {
  const pairs = unusualRules(game, options, usual).map(
    ({ rule, value }) => `${rule.name}=${value}`,
  );
  return pairs.length ? `${game.name}:${pairs.join(",")}` : game.name;
}

/** @param {HouseRule} rule */
export function isSwitch({ values = [] }) {
  return values.map(({ name }) => name).join() === "off,on";
}

/**
 * Each house rule of a spec that is not the usual one, in words.
 * @param {Game} game
 * @param {string} spec
 * @param {Record<string, string>} [usual] in place of the engine's defaults
 */
export function ruleTexts(game, spec, usual = {}) {
  return unusualRules(game, optionsOf(spec), usual).map(({ rule, value }) => {
    if (isSwitch(rule)) return `${value === "on" ? "✓" : "✗"} ${rule.label}`;
    const named = (/** @type {string} */ word) =>
      rule.values?.find(({ name }) => name === word)?.label ?? word;
    return labelled(rule.label, commaList(value.split("+").map(named)));
  });
}
