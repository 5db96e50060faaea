// The dialog that sets up a game: who plays, the level and the house rules. Choices are kept.

import { shared } from "../backend.js";
import { attempt, button, capitalised, field, openDialog, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { createRoom } from "../room/known.js";
import { nicknameInput } from "../room/lobby.js";
import { isSwitch, optionsOf, rulesThatApply, specOf } from "../spec.js";
import { load, save } from "../storage.js";
import { modeControl } from "./modes.js";

/** @import { Game, HouseRule, Named } from "../types.js" */

const MOST_SEGMENTS = 6; // a number with more values is typed
const TURN_SECONDS = [15, 30, 60, 120];

/** @param {Game} game */
export function chosenSpec(game) {
  return specOf(game, optionsOf(String(load(`rules.${game.name}`, ""))));
}

function chosenLevel() {
  return load("level", "casual");
}

/**
 * @param {Named[]} levels
 */
export function levelControl(levels) {
  return segments(t("Level of the bots"), levels, chosenLevel(), (level) => save("level", level));
}

/**
 * Opens a room with the choices that are kept.
 * @param {Game} game
 * @param {string} mode
 * @param {object} [fields] more for the `create` message
 */
export function start(game, mode, fields) {
  return createRoom({ game: chosenSpec(game), level: chosenLevel(), mode, ...fields });
}

/**
 * @param {number} from
 * @param {number} to
 */
function numbers(from, to) {
  const names = Array.from({ length: to - from + 1 }, (_, i) => String(from + i));
  return names.map((name) => ({ name, label: name }));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
function checkbox(label, checked, onChange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "check" }, input, capitalised(label));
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
  input.addEventListener("input", () => set(typed()));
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

  /** @param {Record<string, string>} values */
  function setAll(values) {
    options = { ...values };
    controls = game.options.map((rule) =>
      ruleControl(rule, options[rule.name] ?? rule.default, (value) => {
        options[rule.name] = value;
        changed();
      }),
    );
    fill(singles, controls);
    changed();
  }

  setAll(options);
  return h("div", { class: "stack" }, modes, singles);
}

/**
 * The fields that only some modes have, and what they give to the `create` message.
 * @param {Game} game
 */
function modeFields(game) {
  const nickname = nicknameInput();
  let seat = "1";
  let seconds = "60";
  const times = TURN_SECONDS.map((n) => ({ name: String(n), label: t("{n} s", { n }) }));
  const timer = segments(t("Time for a move"), times, seconds, (name) => (seconds = name));
  // Where the number of players is free, the deal decides who starts.
  const seatsDiffer = !game.options.some(({ name }) => name === "players");
  const seats = h("div");
  /** @param {Record<string, string>} options */
  function offerSeats({ duel }) {
    const count = duel === "on" ? 2 : game.seats;
    seat = Number(seat) > count ? "1" : seat;
    const row = segments(t("Your seat"), numbers(1, count), seat, (name) => (seat = name));
    fill(seats, row);
  }
  /** @type {Record<string, {controls: (HTMLElement | false)[], fields: () => object}>} */
  const modes = {
    private: { controls: [seatsDiffer && seats], fields: () => ({ seat: Number(seat) }) },
    shared: {
      controls: [field(t("Your nickname"), nickname), timer],
      fields: () => ({ nickname: nickname.value, turn_seconds: Number(seconds) }),
    },
    watch: { controls: [], fields: () => ({}) },
  };
  return { modes, offerSeats };
}

/**
 * @param {Game} game
 * @param {Named[]} levels
 * @param {string} mode the one chosen at first
 */
export function openSetup(game, levels, mode) {
  let options = optionsOf(chosenSpec(game));
  const { modes, offerSeats } = modeFields(game);
  const extras = h("div", { class: "stack" });
  const rules = h("div");
  const submit = h("button", { class: "button primary" });
  const names = [
    { name: "private", label: t("Against bots") },
    ...(shared ? [{ name: "shared", label: t("With friends") }] : []),
    { name: "watch", label: t("Watch bots") },
  ];

  /** @param {string} name */
  function setMode(name) {
    mode = name;
    fill(extras, levelControl(levels), modes[mode].controls);
    fill(submit, mode === "shared" ? t("Open a room") : t("Start the game"));
  }

  /** @param {Record<string, string>} values */
  function setRules(values) {
    fill(
      rules,
      rulesControl(game, values, (chosen) => offerSeats((options = chosen))),
    );
  }

  // Rules are kept only once they have dealt a game, so that a clash cannot spoil the next click.
  async function begin() {
    const spec = specOf(game, options);
    await start(game, mode, { game: spec, ...modes[mode].fields() });
    save(`rules.${game.name}`, spec);
  }

  setMode(mode);
  setRules(options);
  const usual = button(t("Usual rules"), () => setRules({}), { look: "small" });
  const heading = h("div", { class: "row" }, h("h3", {}, t("House rules")), usual);
  const form = h(
    "form",
    { class: "setup stack", onsubmit: (event) => (event.preventDefault(), attempt(begin)) },
    segments(t("Who plays"), names, mode, setMode),
    extras,
    game.options.length > 0 && [heading, rules],
    h("footer", {}, submit),
  );
  return openDialog(game.label, form);
}
