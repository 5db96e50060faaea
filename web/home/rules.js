// The house rules of a new game: those that are kept, and the controls that change them.

import { button, checkbox, field, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { isSwitch, optionsOf, ruleTexts, rulesThatApply, specOf } from "../spec.js";
import { load, save } from "../storage.js";
import { modeControl } from "./modes.js";

/** @import { Game, HouseRule } from "../types.js" */
/** @typedef {Record<string, string>} Options */

const MOST_SEGMENTS = 6; // a number with more values is typed
const LONGEST_LIST = 8; // that the engine takes

/** @type {Record<string, Options>} where the page's usual rules are not the engine's defaults */
const USUAL = { durak: { order: "free" } };

/**
 * What else must change when a rule has been set, so that the two do not clash.
 * @type {Record<string, Record<string, (options: Options) => Options | false>>}
 */
const CONSEQUENCES = {
  durak: {
    teams: ({ teams, players }) =>
      teams === "on" && { players: players === "6" ? "6" : "4", simple: "off" },
    players: ({ players }) => ({
      ...(players !== "2" && { simple: "off" }),
      ...(players !== "4" && players !== "6" && { teams: "off" }),
    }),
    simple: ({ simple }) => simple === "on" && { players: "2", teams: "off", show: "off" },
    show: ({ show, transfer = "off" }) =>
      show === "on" && { transfer: transfer === "off" ? "on" : transfer, simple: "off" },
    transfer: ({ transfer }) => transfer === "off" && { show: "off" },
  },
};

/** @param {Game} game */
export function chosenSpec(game) {
  const kept = optionsOf(String(load(`rules.${game.name}`, "")));
  return specOf(game, { ...USUAL[game.name], ...kept });
}

/**
 * @param {Game} game
 * @param {string} spec
 */
export function keepRules(game, spec) {
  save(`rules.${game.name}`, specOf(game, optionsOf(spec), USUAL[game.name]));
}

/**
 * The same rules, with the hands face up or not.
 * @param {Game} game
 * @param {Options} options
 * @param {boolean} open
 */
export function specWithOpen(game, options, open) {
  return specOf(game, { ...options, open: open ? "on" : "off" });
}

/**
 * Those of a spec that are unusual on the page, in words.
 * @param {Game} game
 * @param {string} spec
 */
export function houseRules(game, spec) {
  return ruleTexts(game, spec, USUAL[game.name]);
}

/** @param {string[]} rules in words */
export function ruleChips(rules) {
  const chips = rules.map((rule) => h("li", {}, rule));
  return rules.length > 0 && h("ul", { class: "chips", "aria-label": t("House rules") }, chips);
}

/**
 * @param {number} from
 * @param {number} to
 */
export function numbers(from, to) {
  const names = Array.from({ length: to - from + 1 }, (_, i) => String(from + i));
  return names.map((name) => ({ name, label: name }));
}

/**
 * @param {HouseRule} rule
 * @param {string} value
 * @param {(value: string) => void} set
 */
function flagsControl({ label, values = [] }, value, set) {
  const chosen = new Set(value.split("+").filter(Boolean));
  const boxes = values.map((flag) =>
    checkbox(flag.label, chosen.has(flag.name), (checked) => {
      chosen[checked ? "add" : "delete"](flag.name);
      set([...chosen].join("+"));
    }),
  );
  const legend = h("legend", {}, label);
  return h("fieldset", { class: "field" }, legend, h("div", { class: "flags" }, boxes));
}

/**
 * @param {HouseRule} rule
 * @param {string} value
 * @param {(value: string) => void} set
 */
function ruleControl(rule, value, set) {
  const { label, type, values, min = 0, max = 0 } = rule;
  if (isSwitch(rule)) return checkbox(label, value === "on", (on) => set(on ? "on" : "off"));
  if (type === "flags") return flagsControl(rule, value, set);
  if (values || (type === "number" && max - min < MOST_SEGMENTS))
    return segments(label, values ?? numbers(min, max), value, set);
  const input = h("input", { value, required: true, ...(type === "number" && { type, min, max }) });
  // People part numbers with commas and spaces too.
  const typed = () =>
    input.value
      .normalize("NFKC")
      .trim()
      .replace(/\s*[-–—,;、\s]\s*/g, "-");
  // The engine's own refusal would speak of the option by its name in a spec.
  input.addEventListener("input", () => {
    const items = typed().split("-");
    const fits = (/** @type {string} */ n) => /^\d+$/.test(n) && min <= +n && +n <= max;
    const bad = type === "list" && (items.length > LONGEST_LIST || !items.every(fits));
    const limits = { n: LONGEST_LIST, min, max };
    input.setCustomValidity(bad ? t("Enter up to {n} numbers from {min} to {max}", limits) : "");
    set(typed());
  });
  return field(label, input);
}

/**
 * A game's named modes, and under them the single rules that apply.
 * @param {Game} game
 * @param {Record<string, string>} options
 * @param {(options: Record<string, string>) => void} onChange
 */
export function rulesControl(game, options, onChange) {
  const singles = h("div", { class: "rules" });
  const modes = modeControl(game, options, setAll);
  /** @type {HTMLElement[]} */
  let controls = [];

  function changed() {
    const applying = rulesThatApply(game, options);
    game.options.forEach((rule, i) => (controls[i].hidden = !applying.includes(rule)));
    for (const radio of modes?.querySelectorAll("input") ?? [])
      radio.checked = radio.value === specOf(game, options);
    onChange(options);
  }

  /** @param {HouseRule} rule */
  function controlOf(rule) {
    return ruleControl(rule, options[rule.name] ?? rule.default, (value) => {
      options[rule.name] = value;
      const others = CONSEQUENCES[game.name]?.[rule.name]?.(options) || {};
      Object.assign(options, others);
      game.options.forEach(
        (other, i) =>
          other.name in others && controls[i].replaceWith((controls[i] = controlOf(other))),
      );
      changed();
    });
  }

  /** @param {Record<string, string>} values */
  function setAll(values) {
    options = { ...values };
    controls = game.options.map(controlOf);
    fill(singles, controls);
    changed();
  }

  setAll(options);
  return h("div", { class: "stack" }, modes, singles);
}

/**
 * The rules under a heading, with a button that puts them back.
 * @param {Game} game
 * @param {string} spec what is chosen at first
 * @param {(options: Options) => void} onChange also called at once
 */
export function rulesForm(game, spec, onChange) {
  const holder = h("div");
  let options = optionsOf(spec);
  const show = (/** @type {Options} */ values) =>
    fill(
      holder,
      rulesControl(game, values, (chosen) => onChange((options = chosen))),
    );
  show(options);
  const usual = button(t("Usual rules"), () => show({ ...USUAL[game.name] }), { look: "small" });
  const heading = h("div", { class: "row" }, h("h3", {}, t("House rules")), usual);
  return {
    elements: game.options.length ? [heading, holder] : [],
    spec: () => specOf(game, options),
    options: () => options,
    show,
  };
}
