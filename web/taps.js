// Guards all pages against taps that were not meant. No control acts twice on a double tap, or
// takes a tap that was aimed at whatever lay there a moment ago.
//
// Controls that are meant to be tapped in quick succession have `data-repeats`, or lie in an
// element that has. Those that overlap lie in a `data-fan`, and are held off together, since a tap
// would fall through to the next.

import { DOUBLE_TAP_MS, holdOff } from "./dom.js";

const CONTROLS = "button, a[href], summary, .check, .segments label, [data-target]";
const REACTION_MS = 250; // nobody aims at something this soon after it has come
const NUDGE = 10; // px that a control may shift and still be where it was
const FINGER = 24; // px between the two taps of a double tap

/** @typedef {{x: number, y: number, until: number}} Spot `until`: when it takes taps again */

/** @type {Map<string, Spot[]>} by name, where the controls lay at the last survey */
let spots = new Map();
/** @type {WeakMap<HTMLElement, number>} */
const heldUntil = new WeakMap();
let lastTap = { x: 0, y: 0, until: 0, name: "" };

/**
 * What a control is to the eye. It is often drawn afresh, so the element does not tell.
 * @param {HTMLElement} control
 */
function nameOf(control) {
  const label = control.dataset.target ?? control.getAttribute("aria-label") ?? control.textContent;
  return `${label} ${control.closest("li")?.textContent}`;
}

/**
 * Where the layout has put an element, whatever its animation or the scrolling.
 * @param {Element | null} element
 * @returns {{x: number, y: number}}
 */
function placeOf(element) {
  if (!(element instanceof HTMLElement)) return { x: 0, y: 0 };
  const { x, y } = placeOf(element.offsetParent);
  return { x: x + element.offsetLeft, y: y + element.offsetTop };
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element && target.closest(CONTROLS);
  return control instanceof HTMLElement ? control : undefined;
}

/** @param {HTMLElement} control */
function wholeOf(control) {
  return /** @type {HTMLElement} */ (control.closest("[data-fan]") ?? control);
}

/**
 * @param {HTMLElement} control
 * @param {number} until
 */
function hold(control, until) {
  const whole = wholeOf(control);
  const ms = until - performance.now();
  if (ms <= 0 || until <= (heldUntil.get(whole) ?? 0)) return;
  heldUntil.set(whole, until);
  holdOff(whole, ms);
}

/** @param {HTMLElement} control */
function isNearLastTap(control) {
  const { left, right, top, bottom } = wholeOf(control).getBoundingClientRect();
  const { x, y } = lastTap;
  return Math.max(left - x, x - right, top - y, y - bottom) < FINGER;
}

/**
 * @param {HTMLElement} control
 * @param {string} name
 * @param {number} now
 * @returns {Spot}
 */
function spotOf(control, name, now) {
  const { x, y } = placeOf(control);
  const was = spots.get(name)?.find((spot) => Math.hypot(spot.x - x, spot.y - y) <= NUDGE);
  // A press that has begun on this very element was aimed at it.
  if (was || control.matches(":active")) return { x, y, until: was?.until ?? 0 };
  const tapped = now < lastTap.until && isNearLastTap(control);
  return { x, y, until: Math.max(now + REACTION_MS, tapped ? lastTap.until : 0) };
}

/** The last tap may have uncovered a control, or its own may have been drawn afresh. */
function holdWhatIsUnderLastTap() {
  const control = controlOf(document.elementFromPoint(lastTap.x, lastTap.y));
  if (control && !(control.closest("[data-repeats]") && nameOf(control) === lastTap.name))
    hold(control, lastTap.until);
}

function survey() {
  const now = performance.now();
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const found = [.../** @type {NodeListOf<HTMLElement>} */ (front.querySelectorAll(CONTROLS))]
    .filter((control) => control.offsetWidth)
    .map((control) => ({ control, name: nameOf(control) }))
    .map((each) => ({ ...each, spot: spotOf(each.control, each.name, now) }));
  spots = new Map();
  for (const { control, name, spot } of found) {
    spots.set(name, [...(spots.get(name) ?? []), spot]);
    hold(control, spot.until);
  }
  if (now < lastTap.until) holdWhatIsUnderLastTap();
}

/** @param {MouseEvent} event */
function noteTap({ detail, target, clientX: x, clientY: y }) {
  if (!detail) return; // a key, or a script
  const control = controlOf(target);
  lastTap = {
    x,
    y,
    until: performance.now() + DOUBLE_TAP_MS,
    name: control ? nameOf(control) : "",
  };
  if (control && !control.closest("[data-repeats]")) hold(control, lastTap.until);
}

/**
 * Enter or a letter that is held down acts once.
 * @param {KeyboardEvent} event
 */
function dropRepeat(event) {
  const { repeat, code, target, ctrlKey, metaKey } = event;
  if (!repeat || ctrlKey || metaKey || !/^Key|Enter$/.test(code)) return;
  if (target instanceof Element && target.closest("input, textarea, select")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTaps() {
  const changes = { subtree: true, childList: true, attributeFilter: ["class", "hidden", "open"] };
  new MutationObserver(survey).observe(document.body, changes);
  addEventListener("resize", survey);
  document.addEventListener("click", noteTap, true);
  addEventListener("keydown", dropRepeat, true);
}
