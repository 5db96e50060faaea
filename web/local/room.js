// What happens in a room. Each step gives a new room, and leaves storing it to the caller.

import { randomKey } from "../random.js";
import { optionsOf } from "../spec.js";
import { askEngine } from "./engines.js";
import { Refusal } from "./refusal.js";

/** @import { Catalogue, State, Turn } from "../../bindings/wasm/types.js" */
/** @import { Room } from "./saved.js" */

export const PERSON = "local";
const DEFAULT_PACE = 800; // ms
const SLOWEST_PACE = 5000;
const RECENT_MOVES = 12; // of the history, in a snapshot

/**
 * @param {unknown} holds
 * @param {string} message
 */
function demand(holds, message) {
  if (!holds) throw new Refusal("bad_request", message);
}

/**
 * @param {string} game
 * @param {string} mode
 */
function isRated(game, mode) {
  return mode !== "watch" && optionsOf(game).open !== "on";
}

/**
 * @param {any} level as `create` and `configure` take it
 * @param {number} seats
 * @returns {Promise<string[]>}
 */
async function levelsOf(level, seats) {
  /** @type {Catalogue} */
  const catalogue = await askEngine("games", {});
  const levels = Array.isArray(level) ? level : Array(seats).fill(level);
  const known = levels.every((wanted) => catalogue.levels.some(({ name }) => name === wanted));
  demand(known && levels.length === seats, '"level" must be a level, or one for each seat');
  return levels;
}

/**
 * A new pace holds at once, and a new level from the next deal.
 * @param {Room} room
 * @param {any} fields those of `configure`
 * @returns {Promise<Room>}
 */
export async function adjust(room, fields) {
  const pace = fields.pace ?? room.pace;
  demand(
    Number.isInteger(pace) && pace >= 0 && pace <= SLOWEST_PACE,
    `"pace" must be from 0 to ${SLOWEST_PACE}`,
  );
  const level = fields.level ?? room.next_levels ?? room.levels;
  return { ...room, pace, next_levels: await levelsOf(level, room.levels.length) };
}

/**
 * The game as the person sees it.
 * @param {Room} room
 * @param {object} [fields] more for the `state` request
 * @returns {Promise<State>}
 */
export function stateOf({ record, person, resigned }, fields) {
  const seat = person?.seat ?? null;
  return askEngine("state", { record, seat, resigned: resigned ? seat : null, ...fields });
}

/**
 * A room with its first game dealt. The engine seeds each deal from crypto.getRandomValues.
 * @param {any} fields those of `create`
 * @param {string} lang
 * @returns {Promise<Room>}
 */
export async function openRoom(fields, lang) {
  const {
    level = "casual",
    mode = "private",
    seat = 1,
    nickname = "",
    pace = DEFAULT_PACE,
    from = null,
  } = fields;
  const { record } = await askEngine("new", { game: fields.game, from, lang });
  const { game, seats } = await askEngine("state", { record, seat });
  /** @type {Catalogue} */
  const catalogue = await askEngine("games", {});
  const levels = await levelsOf(level, seats);
  demand(mode === "private" || mode === "watch", '"mode" must be private or watch');
  return {
    id: randomKey(),
    game,
    mode,
    pace,
    levels,
    stakes: catalogue.games.some(({ name, stakes }) => stakes && name === game.split(":")[0]),
    person: mode === "watch" ? null : { seat, nickname: nickname.trim() },
    record,
    choices: [],
    version: 1,
    deal: 1,
    games: 0,
    totals: Array(seats).fill(0),
    rated: from === null && isRated(game, mode),
    given: from !== null,
    changed: 0,
  };
}

/**
 * The running score, with this game if it is over. A deal that was thrown in is no game.
 * @param {Room} room
 * @param {Turn} position
 */
function scoreOf({ games, totals, stakes }, { scores = [], points = [] }) {
  if (!scores.some((score) => score !== 0)) return { games, totals };
  const gains = stakes ? points : scores;
  return { games: games + 1, totals: totals.map((total, i) => total + gains[i]) };
}

/**
 * @param {Room} room
 * @returns {Promise<Room>}
 */
export async function dealAgain(room) {
  const score = scoreOf(room, await stateOf(room, { recent: 0 }));
  const { game, mode, deal } = room;
  const { record, repeated = false } = await askEngine("new", { game, after: room.record });
  return {
    ...room,
    ...score,
    record,
    choices: [],
    version: room.version + 1,
    deal: deal + 1,
    moved: 0,
    rated: !repeated && isRated(game, mode),
    given: repeated,
    rating: null,
    redealt: false,
    levels: room.next_levels ?? room.levels,
    resigned: false,
    skips: false,
  };
}

/**
 * @param {Room} room
 * @param {import("./bots.js").Step} step
 * @param {string} lang
 * @returns {Promise<Room>}
 */
export async function play(room, { seat, move }, lang) {
  try {
    const { record } = await askEngine("play", { record: room.record, seat, move, lang });
    return { ...room, record, version: room.version + 1 };
  } catch (error) {
    if (error instanceof Refusal && error.code === "bad_request") error.code = "illegal";
    throw error;
  }
}

/**
 * Notes that the person is about to move. A lone `done` is no choice, and `undo` passes over it.
 * @param {Room} room
 * @param {State} state the person's
 * @returns {Room}
 */
export function noteChoice(room, { choices, ply }) {
  const lone = choices.every(({ kind }) => kind === "done");
  return {
    ...room,
    moved: room.version + 1,
    choices: lone ? room.choices : [...room.choices, ply],
  };
}

/**
 * @param {Room} room
 * @returns {Promise<Room>}
 */
export async function takeBack(room) {
  const { record } = await askEngine("rewind", { record: room.record, ply: room.choices.at(-1) });
  const version = room.version + 1;
  return {
    ...room,
    record,
    choices: room.choices.slice(0, -1),
    version,
    undone: version,
    skips: false,
    rated: false,
  };
}

/**
 * All that a bot or a hint may be told.
 * @param {Room} room
 * @param {number} seat
 * @returns {Promise<string>}
 */
export async function viewOf(room, seat) {
  return (await askEngine("view", { record: room.record, seat })).record;
}

/** @param {Room} room */
export function lineupOf({ levels, person, rating = null }) {
  return levels.map((level, i) =>
    person?.seat === i + 1
      ? { nickname: person.nickname, level, left: false, rating }
      : { nickname: null, level, left: false, rating: null },
  );
}

/**
 * The room among the player's `rooms`.
 * @param {Room} room
 */
export async function listingOf(room) {
  const { id, game, mode, person, deal, levels, next_levels = levels } = room;
  const state = await stateOf(room, { recent: 0 });
  const course = state.turn ? { phase: "playing", levels } : { phase: "over", levels: next_levels };
  return { room: id, game, mode, seat: person?.seat, deal, ...course, ...scoreOf(room, state) };
}

/**
 * @param {Room} room
 * @param {State & {out?: number[]}} state
 */
function permissions({ person, choices }, { turn, moves, out = [] }) {
  const playing = person !== null && turn !== null;
  const resign = playing && !out.includes(person.seat);
  const pace = { resign, skip: turn !== null && !resign, adjust: true };
  const never = ["sit", "start", "say", "host", "arrange", "away", "back"].map((it) => [it, false]);
  const own = { move: moves.length > 0, undo: playing && choices.length > 0, hint: playing };
  return { ...Object.fromEntries(never), ...own, ...pace, again: true };
}

/**
 * What the server would push to the room's player.
 * @param {Room} room
 * @param {string} lang
 */
export async function snapshotOf(room, lang) {
  const {
    id,
    game,
    mode,
    pace,
    version,
    deal,
    record,
    moved = 0,
    rated = false,
    redealt = false,
  } = room;
  const seat = room.person?.seat ?? null;
  // The suits need no secret here, where the only player has the record too.
  const state = await stateOf(room, { lang, recent: RECENT_MOVES, suit_key: `${id}-${deal}` });
  const { games, totals } = scoreOf(room, state);
  const over = state.turn === null;
  const skipping = !over && Boolean(room.skips);
  const lineup = lineupOf(room);
  const seats = lineup.map(({ nickname, level }, i) => {
    const own = seat === i + 1;
    const who = { person: own ? PERSON : null, nickname, played: own ? seat : null };
    const next_level = room.next_levels?.[i] ?? level;
    const bot = {
      level: over ? next_level : level,
      next_level,
      skips: skipping && (seat ?? 1) === i + 1,
    };
    return { ...who, ...bot, connected: own, away: false, ready: false, total: totals[i] };
  });
  const settings = { id, code: null, game, mode, pace, listed: false };
  const untimed = { turn_seconds: 60, throw_seconds: 5, seconds_left: null, countdown: null };
  const course = {
    phase: over ? "over" : "playing",
    version,
    deal,
    games,
    skipping,
    stalled: false,
  };
  const own = { seat, played: seat, host: seat, moved, rated, redealt };
  const result = { lineup: over ? lineup : null, stand_in: over ? [] : null };
  const watchers = seat ? [] : [{ person: PERSON, nickname: "" }];
  const company = { full: false, spectators: watchers.length, watchers, seats };
  const can = permissions(room, state);
  return {
    event: "room",
    room: { ...settings, ...untimed, ...course, ...own, ...result, ...company, can },
    state,
    record: over ? record : null,
  };
}
