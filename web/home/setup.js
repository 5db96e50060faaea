// The dialog that sets up a game: who plays, the level and the house rules. Choices are kept.

import { request, shared } from "../backend.js";
import { checkbox, field, form, openDialog, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { nicknameInput } from "../player/nickname.js";
import { randomKey } from "../random.js";
import { href } from "../router.js";
import { load, save } from "../storage.js";
import { chosenSpec, keepRules, numbers, rulesForm } from "./rules.js";

/** @import { Game, Named } from "../types.js" */
/** @import { Options } from "./rules.js" */

const PACE_MS = 900;
const TURN_SECONDS = [15, 30, 60, 120];
const THROW_SECONDS = [3, 5, 10, 20];

/** @type {AbortController | undefined} while a room is being opened */
let opening;
addEventListener("hashchange", () => {
  opening?.abort();
  opening = undefined;
});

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
 * Opens a room with the choices that are kept, and goes to it. False if one is on its way.
 * @param {Game} game
 * @param {string} mode
 * @param {object} [fields] more for the `create` message
 */
export async function start(game, mode, fields) {
  if (opening) return false;
  opening = new AbortController();
  const kept = { game: chosenSpec(game), level: chosenLevel(), pace: load("pace", PACE_MS) };
  try {
    const { room } = await request(
      "create",
      { ...kept, mode, key: randomKey(), ...fields },
      { signal: opening.signal },
    );
    location.hash = href(`room/${room}`);
    return true;
  } catch (error) {
    opening = undefined;
    throw error;
  }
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
 * The fields that only some modes have, and what they give to the `create` message.
 * @param {Game} game
 */
function modeFields(game) {
  const nickname = nicknameInput();
  const alone = { seat: 1 };
  const together = { turn_seconds: 60, throw_seconds: 5, listed: false };
  const timers = timerControls(together);
  const listed = checkbox(t("List among the open tables"), false, (on) => (together.listed = on));
  // Where the number of players is free, the deal decides who starts.
  const seatsDiffer = !game.options.some(({ name }) => name === "players");
  const seats = h("div");
  /** @param {Options} options */
  function fit(options) {
    const count = options.duel === "on" ? 2 : game.seats;
    if (alone.seat > count) alone.seat = 1;
    fill(
      seats,
      segments(
        t("Your seat"),
        numbers(1, count),
        String(alone.seat),
        (n) => (alone.seat = Number(n)),
      ),
    );
    timers.fit(options);
  }
  /** @type {Record<string, {controls: (HTMLElement | false)[], fields: () => object}>} */
  const modes = {
    private: { controls: [seatsDiffer && seats], fields: () => alone },
    shared: {
      controls: [field(t("Your nickname"), nickname), ...timers.elements, listed],
      fields: () => ({ nickname: nickname.value, ...together }),
    },
    watch: { controls: [], fields: () => ({}) },
  };
  return { modes, fit };
}

/**
 * @param {Game} game
 * @param {Named[]} levels
 * @param {string} mode the one chosen at first
 */
export function openSetup(game, levels, mode) {
  const { modes, fit } = modeFields(game);
  const rules = rulesForm(game, chosenSpec(game), fit);
  const extras = h("div", { class: "stack" });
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

  // Rules are kept only once they have dealt a game, so that a clash cannot spoil the next click.
  async function begin() {
    const spec = rules.spec();
    if (await start(game, mode, { game: spec, ...modes[mode].fields() })) keepRules(game, spec);
  }

  setMode(mode);
  const who = segments(t("Who plays"), names, mode, setMode);
  return openDialog(
    game.label,
    form("setup stack", begin, who, extras, rules.elements, h("footer", {}, submit)),
  );
}
