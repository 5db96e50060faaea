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
 * @property {boolean} [given] this game began from a record that its player gave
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
  const dated = { ...room, changed: Date.now() };
  if (save(KEY + room.id, dated)) unsaved.delete(room.id);
  else unsaved.set(room.id, dated);
}

/** @param {string} id */
export function forgetRoom(id) {
  unsaved.delete(id);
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
