// The rooms of the static site, kept in the browser's storage, which all its tabs share.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { keys, load, remove, save } from "../storage.js";

const KEY = "local-room.";
const UNSAVED = "unsaved-rooms";
const MOST_ROOMS = 20;

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} game
 * @property {"private" | "watch"} mode
 * @property {number} pace
 * @property {string[]} levels by seat
 * @property {boolean} stakes whether points count, or scores
 * @property {{seat: number, nickname: string} | null} person
 * @property {string} record
 * @property {number[]} choices the plies at which the person chose a move, for `undo`
 * @property {number} version
 * @property {number} deal
 * @property {number} games before this deal, as are the totals
 * @property {number[]} totals
 * @property {number} [undone] the version that the last undo made
 * @property {number} [moved] the version that the person's last move in this game made
 * @property {boolean} [rated] not after a hint or an undo, nor in a game that 0.1.0 dealt
 * @property {import("../types.js").RatingChange | null} [rating] once this game is over
 * @property {boolean} [redealt]
 * @property {string[]} [next_levels] from the next deal on, if they have been changed
 * @property {boolean} [resigned] the person has ended this game by giving up
 * @property {boolean} [skips] the bots finish this game without pauses
 * @property {boolean} [given] this game began from a record that its player gave
 * @property {1} [behind] later moves could not be stored
 * @property {number} changed when, in milliseconds since 1970
 */

// Where the storage is full or switched off, a game goes on in its tab, whose storage is apart.
/** @type {Map<string, Room>} */
const unsaved = new Map(Object.entries(load(UNSAVED, {}, "sessionStorage")));
let failing = false;

/** @param {string} [text] stays in sight until it is closed; without it, the last one goes */
function warn(text) {
  document.querySelector(".warning.storage")?.remove();
  if (!text) return;
  const close = button(t("Close"), () => warn(), { icon: "close", look: "quiet icon-only" });
  document.body.append(h("p", { class: "warning storage", role: "alert" }, text, close));
}

/**
 * @param {string} id
 * @param {Room} [room]
 */
function setUnsaved(id, room) {
  if (room) unsaved.set(id, room);
  else if (!unsaved.delete(id)) return;
  // Should this storage be full as well, it must not keep an older position.
  if (!save(UNSAVED, Object.fromEntries(unsaved), "sessionStorage"))
    save(UNSAVED, {}, "sessionStorage");
}

/**
 * @param {string} id
 * @returns {Room | null}
 */
export function loadRoom(id) {
  const [own, stored] = [unsaved.get(id), load(KEY + id, /** @type {Room | null} */ (null))];
  // Another tab may have gone on with it since.
  return own && !(stored && stored.changed > own.changed) ? own : stored;
}

/** @param {string} id */
function markBehind(id) {
  const stored = load(KEY + id, null);
  // The mark takes the space of `rated`: a game that is played twice over does not count.
  if (stored) save(KEY + id, { .../** @type {Room} */ (stored), rated: undefined, behind: 1 });
}

/**
 * If that fails, tells the player.
 * @param {Room} room
 */
export function saveRoom(room) {
  const dated = { ...room, behind: undefined, changed: Date.now() };
  const saved = save(KEY + room.id, dated);
  setUnsaved(room.id, saved ? undefined : dated);
  if (!saved) markBehind(room.id);
  if (saved && failing) warn();
  if (!saved && !failing)
    warn(t("The browser's storage is full or off, so this game will be lost with this tab."));
  failing = !saved;
}

/** @param {string} id */
export function tellIfBehind(id) {
  if (loadRoom(id)?.behind)
    warn(t("The browser had no room for the last moves, so the game goes on from earlier."));
}

/** @param {string} id */
export function forgetRoom(id) {
  setUnsaved(id);
  if (keys(KEY + id).length) remove(KEY + id);
}

/** The rooms that can be read, the last changed first. */
export function allRooms() {
  const ids = new Set([...unsaved.keys(), ...keys(KEY).map((key) => key.slice(KEY.length))]);
  const rooms = [...ids].flatMap((id) => loadRoom(id) ?? []);
  return rooms.sort((one, other) => other.changed - one.changed);
}

/** Those that must go to make space for one more. */
export function oldRooms() {
  return allRooms().slice(MOST_ROOMS - 1);
}
