// What a game leaves behind on the static site: a past game, and a new rating.

import { namesOf } from "../room/players.js";
import { gameName } from "../spec.js";
import { keys, load, save } from "../storage.js";
import { saveGame } from "../study/past.js";
import { askEngine } from "./engines.js";
import { lineupOf } from "./room.js";

/** @import { Rating, RatingChange } from "../types.js" */
/** @import { Room } from "./saved.js" */

const KEY = "rating.";
const NEW_POINTS = 1000;

/**
 * @param {string} game its name
 * @returns {Rating | undefined}
 */
function ratingIn(game) {
  const { points, deviation, games } = load(KEY + game, /** @type {any} */ ({}));
  return [points, deviation, games].every(Number.isFinite)
    ? { game, points, deviation, games }
    : undefined;
}

export function ratings() {
  return keys(KEY)
    .sort()
    .flatMap((key) => ratingIn(key.slice(KEY.length)) ?? [])
    .map((it) => ({ ...it, points: Math.round(it.points), deviation: Math.round(it.deviation) }));
}

/**
 * @param {Room} room
 * @param {number} seat
 * @param {boolean} finished
 */
async function rate({ game, levels, record }, seat, finished) {
  const { points, deviation, games = 0 } = ratingIn(gameName(game)) ?? {};
  const person = { points, deviation, conduct: finished ? "played" : "walked_out" };
  const players = levels.map((level, i) => (i + 1 === seat ? person : level));
  const after = (await askEngine("rate", { record, players })).players[seat - 1];
  return {
    change: { before: Math.round(points ?? NEW_POINTS), after: Math.round(after.points) },
    keep: () => save(KEY + gameName(game), { ...after, games: games + 1 }),
  };
}

/**
 * Works out what a room's game leaves, as it ends or is given up. Only `keep` stores anything, so
 * that it can go together with the room's own change.
 * @param {Room} room
 * @param {string} lang
 * @returns {Promise<{rating: RatingChange | null, keep: () => void} | undefined>}
 */
export async function resultOf(room, lang) {
  const { record, game, person, given, levels } = room;
  const { scores = null, points = null } = await askEngine("moves", { record });
  // A game that is given up before one's own first move never took place.
  if (!person || !(scores || room.moved || room.resigned)) return undefined;
  const { seat } = person;
  const names = namesOf(lineupOf(room), seat, await askEngine("games", { lang }));
  const rated = room.rated ? await rate(room, seat, Boolean(scores)) : undefined;
  const rating = rated?.change ?? null;
  const keep = () => {
    rated?.keep();
    const [id, level] = [`${room.id}-${room.deal}`, levels[seat % levels.length]];
    saveGame({ id, record, game, seat, names, scores, points, rating, level, given });
  };
  return { rating, keep };
}
