// The dialog that sets up a game: who plays, the level and the house rules. Choices are kept.

import { hasCode, request, shared } from "../backend.js";
import {
  attempt,
  checkbox,
  field,
  form,
  messageOf,
  openDialog,
  segments,
  toast,
} from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { nicknameInput } from "../player/nickname.js";
import { optionsOf } from "../spec.js";
import { load, save } from "../storage.js";
import { noteKnown } from "./guided.js";
import { chosenSpec, keepRules, numbers, rulesForm, specWithOpen } from "./rules.js";
import { goTo, openRoom, soloTable } from "./tables.js";

/** @import { Game, Named } from "../types.js" */
/** @import { Options } from "./rules.js" */

const TURN_SECONDS = [15, 30, 60, 120];
const THROW_SECONDS = [3, 5, 10, 20];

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
 * @param {Game} game
 * @param {Options} options
 */
function seatCount(game, options) {
  // Where the number of players is free, the deal decides who starts.
  if (game.options.some(({ name }) => name === "players")) return 1;
  return options.duel === "on" ? 2 : game.seats;
}

/**
 * @param {Game} game
 * @param {Options} options
 */
export function chosenSeat(game, options) {
  const seat = load(`seat.${game.name}`, 1);
  return seat <= seatCount(game, options) ? seat : 1;
}

/**
 * Goes to a table with the choices that are kept. False if one is on its way.
 * @param {Game} game
 * @param {string} mode
 * @param {string} spec
 * @param {object} [fields] more for the `create` message of a shared room
 */
export function start(game, mode, spec, fields) {
  const wish = { game: spec, level: chosenLevel() };
  return goTo(async (signal) => {
    if (mode !== "private") return openRoom({ ...wish, mode, ...fields }, signal);
    const room = await soloTable({ ...wish, seat: chosenSeat(game, optionsOf(spec)) }, signal);
    noteKnown(game);
    return room;
  });
}

/**
 * The timers of a shared room. They write into `timers`, and `fit` adapts them to the rules.
 * @param {{turn_seconds: number, throw_seconds: number}} timers
 */
export function timerControls(timers) {
  /** @type {(legend: string, name: keyof timers, offer: number[]) => HTMLElement} */
  const control = (legend, name, offer) => {
    const times = [...new Set([...offer, timers[name]])].sort((one, other) => one - other);
    const values = times.map((n) => ({ name: String(n), label: t("{n} s", { n }) }));
    return segments(legend, values, String(timers[name]), (n) => (timers[name] = Number(n)));
  };
  const throwing = control(t("Time to throw in"), "throw_seconds", THROW_SECONDS);
  return {
    elements: [control(t("Time for a move"), "turn_seconds", TURN_SECONDS), throwing],
    fit: (/** @type {Options} */ { order }) => (throwing.hidden = order !== "free"),
  };
}

/**
 * The controls that only some modes have.
 * @param {Game} game
 */
function modeFields(game) {
  const nickname = nicknameInput();
  const times = { turn_seconds: 60, throw_seconds: 5, ...load("timers", {}) };
  const timers = timerControls(times);
  let listed = false;
  const listing = checkbox(t("List among the open tables"), listed, (on) => (listed = on));
  const seats = h("div");
  /** @param {Options} options */
  function fit(options) {
    const offer = numbers(1, seatCount(game, options));
    const keep = (/** @type {string} */ n) => save(`seat.${game.name}`, Number(n));
    fill(seats, segments(t("Your seat"), offer, String(chosenSeat(game, options)), keep));
    seats.hidden = offer.length < 2;
    timers.fit(options);
  }
  /** @type {Record<string, HTMLElement[]>} */
  const controls = {
    private: [seats],
    shared: [field(t("Your nickname"), nickname), ...timers.elements, listing],
    watch: [],
  };
  const forFriends = () => ({ nickname: nickname.value, listed, ...times });
  return { controls, fit, forFriends, keep: () => save("timers", times) };
}

/**
 * Keeps rules only if they can be dealt, so that a clash cannot spoil the next tap on "Play now".
 * @param {Game} game
 * @param {string} spec
 */
async function keepIfSound(game, spec) {
  if (spec === chosenSpec(game)) return;
  try {
    await request("new", { game: spec });
    keepRules(game, spec);
  } catch (error) {
    if (!hasCode(error, "bad_request")) throw error;
    toast(t("The rules are left as they were. {why}", { why: messageOf(error) }));
  }
}

/**
 * What is chosen is kept, however the dialog is left.
 * @param {Game} game
 * @param {Named[]} levels
 * @param {string} mode the one chosen at first
 * @param {() => void} onKept called if the dialog is closed without a game
 */
export function openSetup(game, levels, mode, onKept) {
  const { controls, fit, forFriends, keep } = modeFields(game);
  const kept = optionsOf(chosenSpec(game));
  /** @type {Record<string, boolean>} open cards are chosen for each mode apart */
  const open = { private: kept.open === "on", shared: false, watch: true };
  const rules = rulesForm(game, chosenSpec(game), fit);
  const extras = h("div", { class: "stack" });
  const submit = h("button", { class: "button primary" });
  const names = [
    { name: "private", label: t("Against bots") },
    ...(shared ? [{ name: "shared", label: t("With friends") }] : []),
    { name: "watch", label: t("Watch bots") },
  ];

  function showMode() {
    rules.show({ ...rules.options(), open: open[mode] ? "on" : "off" });
    fill(extras, levelControl(levels), controls[mode]);
    fill(submit, mode === "shared" ? t("Open a room") : t("Start the game"));
  }

  /** @param {string} name */
  function changeMode(name) {
    open[mode] = rules.options().open === "on";
    mode = name;
    showMode();
  }

  const specToKeep = () =>
    mode === "private" ? rules.spec() : specWithOpen(game, rules.options(), open.private);

  async function begin() {
    keep();
    if (await start(game, mode, rules.spec(), mode === "shared" ? forFriends() : {}))
      keepRules(game, specToKeep());
  }

  showMode();
  const who = segments(t("Who plays"), names, mode, changeMode);
  const dialog = openDialog(
    game.label,
    form("setup stack", begin, who, extras, rules.elements, h("footer", {}, submit)),
  );
  dialog.addEventListener("close", () => {
    keep();
    attempt(() => keepIfSound(game, specToKeep()).then(onKept));
  });
}
