// The rooms of the static site, kept in the browser's storage, which all its tabs share.

import { keys, load, remove, save } from "../storage.js";

const KEY = "local-room.";
const MOST_ROOMS = 20;

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} game
 * @property {"private" | "watch"} mode
 * @property {number} pace
 * @property {string[]} levels by seat
 * @property {boolean} stakes whether points count, or scores
 * @property {{seat: number, nickname: string, token: string} | null} person
 * @property {string} record
 * @property {number[]} choices the plies at which the person chose a move, for `undo`
 * @property {number} version
 * @property {number} deal
 * @property {number} games before this deal, as are the totals
 * @property {number[]} totals
 * @property {number} changed when, in milliseconds since 1970
 */

// Where the storage is full or switched off, a game goes on until the page is closed.
/** @type {Map<string, Room>} */
const unsaved = new Map();

/**
 * @param {string} id
 * @returns {Room | null}
 */
export function loadRoom(id) {
  return unsaved.get(id) ?? load(KEY + id, null);
}

/** @param {Room} room */
export function saveRoom(room) {
  if (save(KEY + room.id, { ...room, changed: Date.now() })) unsaved.delete(room.id);
  else unsaved.set(room.id, room);
}

/** @param {string} id */
export function forgetRoom(id) {
  unsaved.delete(id);
  if (keys(KEY + id).length) remove(KEY + id);
}

/** Makes space for one more, by forgetting those that have been idle longest. */
export function forgetOldRooms() {
  const changed = (/** @type {string} */ key) => load(key, { changed: 0 }).changed;
  const newestFirst = keys(KEY).sort((a, b) => changed(b) - changed(a));
  newestFirst.slice(MOST_ROOMS - 1).forEach(remove);
}
