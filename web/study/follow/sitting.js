// The followed game as the browser keeps it: the lines told so far, which the engine reads afresh
// each time. All tabs share it.

import { Refusal, request } from "../../backend.js";
import { toast } from "../../controls.js";
import { t } from "../../i18n.js";
import { load, save } from "../../storage.js";

const KEY = "follow";

/**
 * @typedef {object} Sitting
 * @property {string} id
 * @property {string} game
 * @property {string} [from]
 * @property {number} [seat]
 * @property {string[]} lines
 * @property {number} legacy how many of the lines release 0.1.0 stored
 */

/**
 * @typedef {object} Followed the reply to `follow`
 * @property {string | null} ask
 * @property {string | null} question
 * @property {number} seat
 * @property {{line: string, text: string}[]} entries
 * @property {number} waiting
 * @property {string | null} misfit
 * @property {boolean} undo
 * @property {boolean} redo
 * @property {{line: string, text: string, move?: import("../../types.js").Move}[]} [words]
 * @property {string} [record] this and the rest once the opening questions are answered
 * @property {string} [position]
 * @property {number | null} [turn]
 * @property {string} [outcome]
 * @property {boolean} [singly]
 * @property {boolean} [advise]
 */

/** What this tab last saw in the storage. */
let seen = "";

const storedText = () => JSON.stringify(load(KEY, null));

/** @returns {Sitting | null} */
export function loadSitting() {
  seen = storedText();
  const stored = JSON.parse(seen);
  return Array.isArray(stored?.lines) ? { legacy: stored.lines.length, ...stored } : null;
}

export function hasChangedElsewhere() {
  return storedText() !== seen;
}

/**
 * Refuses to write over what another tab has entered.
 * @param {Sitting | null} sitting
 */
export function keepSitting(sitting) {
  if (hasChangedElsewhere()) {
    dispatchEvent(new StorageEvent("storage")); // a tab that was asleep may have missed it
    const message = t("The game was changed in another tab. Check it, and enter this again.");
    toast(message);
    throw new Refusal(message, "changed");
  }
  if (!save(KEY, sitting))
    toast(t("The browser has no room for this game: a reload would lose it."));
  seen = storedText();
}

/**
 * @param {Sitting} sitting
 * @param {number} [before] the number of an entry, for the game as it stood then
 * @returns {Promise<Followed>}
 */
export function replyTo({ game, from, seat, lines, legacy }, before) {
  return request("follow", { ...(from ? { from } : { game }), seat, lines, legacy, before });
}
