// Going to a table: a new one, or the last one against bots, where the running score is.

import { request } from "../backend.js";
import { toast } from "../controls.js";
import { t } from "../i18n.js";
import { randomKey } from "../random.js";
import { chosenPace } from "../room/pace.js";
import { href } from "../router.js";
import { load, save } from "../storage.js";

/** @import { ListedRoom } from "../types.js" */
/** @typedef {{game: string, level: string, seat: number}} Wish */

/** @type {AbortController | undefined} while a room is being opened */
let opening;
addEventListener("hashchange", () => {
  opening?.abort();
  opening = undefined;
});

/**
 * Goes to the room that `find` gives. False if one is on its way already.
 * @param {(signal: AbortSignal) => Promise<string>} find
 */
export async function goTo(find) {
  if (opening) return false;
  opening = new AbortController();
  try {
    location.hash = href(`room/${await find(opening.signal)}`);
    return true;
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

/**
 * @param {object} fields of the `create` message
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function openRoom(fields, signal) {
  const all = { pace: chosenPace(), key: randomKey(), ...fields };
  return (await request("create", all, { signal })).room;
}

/**
 * The last table against bots that has these rules, and this seat for the player.
 * @param {ListedRoom[]} rooms the player's
 * @param {string} spec
 * @param {number} seat
 */
export function tableAmong(rooms, spec, seat) {
  const last = load(`table.${spec}`, "");
  return rooms.find((each) => each.room === last && each.seat === seat);
}

/**
 * That table, unless it has a game going at another level.
 * @param {Wish} wish
 * @param {AbortSignal} signal
 */
async function lastTable({ game, level, seat }, signal) {
  if (!load(`table.${game}`, "")) return undefined;
  const table = tableAmong((await request("rooms", {}, { signal })).rooms, game, seat);
  return table?.phase === "over" || table?.levels[0] === level ? table : undefined;
}

/**
 * A table with a game under way against bots.
 * @param {Wish} wish
 * @param {AbortSignal} signal
 */
export async function soloTable(wish, signal) {
  const table = await lastTable(wish, signal);
  if (!table) {
    const room = await openRoom(wish, signal);
    save(`table.${wish.game}`, room);
    return room;
  }
  const { room, phase, deal } = table;
  // None of these can be sent again, as a new connection would be in no room.
  const terms = { signal, once: true };
  await request("join", { room }, terms);
  await request("configure", { level: wish.level, pace: chosenPace() }, terms);
  if (phase === "over") await request("again", { deal }, terms);
  else toast(t("You had not finished this game"));
  return room;
}
