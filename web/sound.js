// Sound and vibration, and the switch for both.

import { button } from "./controls.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { load, save } from "./storage.js";
import { SOUNDS, synthesise } from "./synth.js";

/** @typedef {keyof typeof SOUNDS} Cue */

/** @type {Partial<Record<Cue, number[]>>} ms of vibration and of rest, in turn */
const VIBRATIONS = {
  turn: [25],
  tick: [12],
  refused: [20, 50, 20],
  bomb: [160],
  rocket: [40, 40, 40, 40, 220],
  plane: [30, 40, 30],
  spring: [40, 60, 40, 60, 40],
  win: [50, 70, 50, 70, 140],
  lose: [120],
  draw: [50],
};

let on = load("sound", /** @type {boolean} */ (true));
let touched = false;
/** @type {AudioContext | undefined} */
let context;

export function soundIsOn() {
  return on;
}

/** @param {boolean} wanted */
export function setSound(wanted) {
  save("sound", (on = wanted));
  if (!on) return void context?.suspend();
  wake()?.then(() => cue("turn"));
}

/** iOS starts sound only during a gesture, and stops it again after a call or a locked screen. */
function wake() {
  touched = true;
  // Some builds of the browsers have no sound at all.
  if (!on || !window.AudioContext) return undefined;
  context ??= new AudioContext();
  return context.state === "running" ? undefined : context.resume().catch(() => {});
}

/**
 * Lets the player's gestures start the sound, which browsers do not allow before the first.
 * @param {AbortSignal} signal
 */
export function wakeSoundOnGestures(signal) {
  for (const gesture of ["click", "touchend", "keydown"])
    addEventListener(gesture, wake, { capture: true, signal });
  if (navigator.userActivation?.hasBeenActive) wake();
}

/**
 * Plays a sound, with its vibration where the device has one.
 * @param {Cue} name
 * @param {number} [delay] in seconds
 */
export function cue(name, delay = 0) {
  if (!on || !touched) return;
  // What is played while the sound is stopped would all come at once when it starts.
  if (context?.state === "running") synthesise(context, SOUNDS[name], delay);
  const pattern = VIBRATIONS[name];
  if (pattern && navigator.userActivation?.hasBeenActive)
    setTimeout(() => navigator.vibrate?.(pattern), 1000 * delay);
}

/**
 * A button that switches sound and vibration.
 * @param {string} [look]
 */
export function soundSwitch(look = "quiet") {
  const show = () => {
    control.setAttribute("aria-pressed", String(on));
    control.firstElementChild?.replaceWith(icon(on ? "sound" : "muted"));
  };
  const flip = () => {
    setSound(!on);
    show();
  };
  const control = button(t("Sound"), flip, { look, icon: "sound", key: "sound" });
  show();
  return control;
}
