// The rooms that this browser has been in, with the tokens of its seats, and opening new ones.

import { request } from "../backend.js";
import { href } from "../router.js";
import { load, save } from "../storage.js";

const MOST_ROOMS = 100;
const PACE_MS = 900;

/**
 * @typedef {object} KnownRoom
 * @property {string} id
 * @property {string} [token]
 * @property {string} [game] its spec
 * @property {string} [mode]
 * @property {boolean} [open] whether the front page offers to go back to it
 */

/** @returns {KnownRoom[]} the latest first */
export function knownRooms() {
  /** @type {KnownRoom[]} */
  const stored = load("rooms", []);
  return Array.isArray(stored) ? stored.filter(Boolean) : [];
}

// A browser that stores nothing keeps its seats until the page is closed.
/** @type {Map<string, KnownRoom>} */
const inMemory = new Map();

/** @param {string} id */
export function tokenFor(id) {
  return (inMemory.get(id) ?? knownRooms().find((room) => room.id === id))?.token;
}

/**
 * Adds to what is known of a room.
 * @param {KnownRoom} news
 */
export function noteRoom(news) {
  const rooms = knownRooms();
  const room = { ...rooms.find(({ id }) => id === news.id), ...inMemory.get(news.id), ...news };
  const rest = rooms.filter(({ id }) => id !== news.id);
  if (save("rooms", [room, ...rest].slice(0, MOST_ROOMS))) inMemory.delete(room.id);
  else inMemory.set(room.id, room);
}

/** @param {string} id */
export function forgetRoom(id) {
  const rest = knownRooms().filter((room) => room.id !== id);
  inMemory.delete(id);
  save("rooms", rest);
}

let creating = false;

/**
 * Opens a room and goes to it. A second tap, while that takes place, opens no other.
 * @param {object} fields of the `create` message
 */
export async function createRoom(fields) {
  if (creating) return;
  creating = true;
  const asked = request("create", { pace: load("pace", PACE_MS), ...fields });
  const { room, token } = await asked.finally(() => (creating = false));
  noteRoom({ id: room, token });
  location.hash = href(`room/${room}`);
}
