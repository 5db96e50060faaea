// The player's past games: those on the server, and those that this browser keeps.

import { catalogue, request, shared } from "../backend.js";
import { namesOf } from "../room/players.js";
import { deleteGames, download, pastGames } from "./past.js";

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
function entryOf({ id, time, game, seat, scores, points, lineup, stand_in, record }, offer) {
  const names = namesOf(lineup, seat, offer);
  const { rating } = lineup[seat - 1];
  return { id, time: 1000 * time, game, seat, names, scores, points, rating, stand_in, record };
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
}

/** Downloads every game with its record, and the ratings. */
export async function exportAll() {
  const served = [];
  for await (const page of serverPages(true)) served.push(...page);
  const { ratings } = await request("ratings");
  const all = { ratings, games: withOwnGames(served).games };
  download("kibitz-games.json", `${JSON.stringify(all, null, 2)}\n`, "application/json");
}
