// The player's past games: those on the server, and those that this browser keeps.

import { catalogue, request, shared } from "../backend.js";
import { namesOf } from "../room/players.js";
import { forgetChallenges } from "./challenges.js";
import { playerName, seatNumbers } from "./parts.js";
import { deleteGames, download, fingerprint, pastGames, reviewAddress, saveGame } from "./past.js";
import { forgetDigests } from "./reviews.js";

/** @import { Catalogue } from "../types.js" */
/**
 * A server's game has a number for its `id`, and may come without its record.
 * @typedef {Omit<import("./past.js").PastGame, "id" | "record">
 *   & {id: string | number, record: string | null, stand_in?: number[]}} Entry
 */

const PAGE = 100;

/**
 * @param {any} game as the server gives it
 * @param {Catalogue} offer
 * @returns {Entry}
 */
function entryOf({ id, time, game, seat, scores, points, lineup, stand_in, record, given }, offer) {
  const names = namesOf(lineup, seat, offer);
  const { rating } = lineup[seat - 1];
  const { level } = lineup[seat % lineup.length];
  const how = { rating, stand_in, level, given };
  return { id, time: 1000 * time, game, seat, names, scores, points, ...how, record };
}

/**
 * The server's games, newest first, a page at a time.
 * @param {boolean} records
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Entry[]>}
 */
export async function* serverPages(records, signal) {
  const offer = await catalogue();
  for (let before, more = shared; more;) {
    /** @type {{games: {id: number}[], more: boolean}} */
    const page = await request("history", { before, limit: PAGE, records }, { signal });
    yield page.games.map((game) => entryOf(game, offer));
    before = page.games.at(-1)?.id;
    more = page.more;
  }
}

/**
 * These and the browser's games, newest first.
 * @param {Entry[]} served
 */
export function withOwnGames(served) {
  const { games, unreadable } = pastGames();
  return { games: [...served, ...games].sort((a, b) => b.time - a.time), unreadable };
}

/**
 * The browser's games and the server's newest hundred, with their records, newest first.
 * @param {AbortSignal} signal
 */
export async function recentGames(signal) {
  const { value = [] } = await serverPages(true, signal).next();
  return /** @type {(Entry & {record: string})[]} */ (withOwnGames(value).games);
}

/**
 * The past game that has this record, if there is one.
 * @param {string} record
 * @returns {Promise<Entry | undefined>}
 */
export async function findGame(record) {
  const same = (/** @type {Entry} */ game) => game.record?.trim() === record.trim();
  const own = pastGames().games.find(same);
  if (own) return own;
  for await (const page of serverPages(true)) if (page.some(same)) return page.find(same);
  return undefined;
}

/**
 * Puts a record that was opened among the past games, unless it is there already or has no moves.
 * Gives the address of its review.
 * @type {import("./opening.js").Destination}
 */
export async function keepOpened(record, seat, { last, own, time, ...about }) {
  const known = await findGame(record);
  if (known) return reviewAddress("review", { ...known, record, seat: own ?? known.seat ?? seat });
  const { game, scores = null, points = null } = last;
  const names = seatNumbers(last.seats).map((n) => about.names[n - 1] || playerName(n));
  const id = `opened-${fingerprint(record)}`;
  const kept = { id, record, game, seat: own ?? null, names, scores, points, opened: true };
  if (last.ply) saveGame({ ...kept, time: time ?? Date.now() });
  return reviewAddress("review", { record, seat, names: about.names.length ? names : [] });
}

/** @param {number} id */
export async function serverGame(id) {
  const { game } = await request("past", { game: id });
  return { ...entryOf(game, await catalogue()), record: String(game.record) };
}

/** @param {Entry} entry */
export async function eraseGame({ id }) {
  if (typeof id === "number") await request("erase", { game: id });
  else deleteGames([{ id }]);
}

export async function eraseAll() {
  while (shared && (await request("erase", { all: true })).more);
  deleteGames(pastGames().games);
  forgetDigests();
  forgetChallenges();
}

/** Downloads every game with its record, and the ratings. */
export async function exportAll() {
  const served = [];
  for await (const page of serverPages(true)) served.push(...page);
  const { ratings } = await request("ratings");
  const all = { ratings, games: withOwnGames(served).games };
  download("kibitz-games.json", `${JSON.stringify(all, null, 2)}\n`, "application/json");
}
