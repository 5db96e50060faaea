// What happens in a room. Each step gives a new room, and leaves storing it to the caller.

import { askEngine } from "./engines.js";
import { Refusal } from "./refusal.js";

/** @import { Catalogue, State, Turn } from "../../bindings/wasm/types.js" */
/** @import { Room } from "./saved.js" */

const DEFAULT_PACE = 800; // ms
const RECENT_MOVES = 12; // of the history, in a snapshot

function secret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {unknown} holds
 * @param {string} message
 */
function demand(holds, message) {
  if (!holds) throw new Refusal("bad_request", message);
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
  } = fields;
  const { record } = await askEngine("new", { game: fields.game, lang });
  const { game, seats } = await askEngine("state", { record, seat });
  /** @type {Catalogue} */
  const catalogue = await askEngine("games", {});
  const levels = Array.isArray(level) ? level : Array(seats).fill(level);
  const known = levels.every((wanted) => catalogue.levels.some(({ name }) => name === wanted));
  demand(known && levels.length === seats, '"level" must be a level, or one for each seat');
  demand(mode === "private" || mode === "watch", '"mode" must be private or watch');
  return {
    id: secret(),
    game,
    mode,
    pace,
    levels,
    stakes: catalogue.games.some(({ name, stakes }) => stakes && name === game.split(":")[0]),
    person: mode === "watch" ? null : { seat, nickname: nickname.trim(), token: secret() },
    record,
    choices: [],
    version: 1,
    deal: 1,
    games: 0,
    totals: Array(seats).fill(0),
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
  const score = scoreOf(room, await askEngine("moves", { record: room.record }));
  const { record } = await askEngine("new", { game: room.game });
  return { ...room, ...score, record, choices: [], deal: room.deal + 1 };
}

/**
 * @param {Room} room
 * @param {string} move
 * @param {string} lang
 * @returns {Promise<Room>}
 */
export async function play(room, move, lang) {
  try {
    const { record } = await askEngine("play", { record: room.record, move, lang });
    return { ...room, record };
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
export function noteChoice(room, { moves, ply }) {
  return moves.join() === "done" ? room : { ...room, choices: [...room.choices, ply] };
}

/**
 * @param {Room} room
 * @returns {Promise<Room>}
 */
export async function takeBack(room) {
  const { record } = await askEngine("rewind", { record: room.record, ply: room.choices.at(-1) });
  return { ...room, record, choices: room.choices.slice(0, -1) };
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

/**
 * @param {Room} room
 * @param {number} seat which is to move
 * @returns {Promise<string>}
 */
export async function botsMove(room, seat) {
  const record = await viewOf(room, seat);
  return (await askEngine("analyse", { record, level: room.levels[seat - 1] })).best;
}

/**
 * What the server would push to a connection.
 * @param {Room} room
 * @param {number | null} seat
 * @param {string} lang
 */
export async function snapshotOf(room, seat, lang) {
  const { id, game, mode, pace, version, deal, record, person } = room;
  /** @type {State} */
  const state = await askEngine("state", { record, seat, lang, recent: RECENT_MOVES });
  const { games, totals } = scoreOf(room, state);
  const over = state.turn === null;
  const playing = seat !== null && !over;
  const can = {
    move: playing && state.turn === seat,
    undo: playing && room.choices.length > 0,
    hint: playing,
    again: seat !== null || !person,
    sit: false,
    start: false,
    back: false,
  };
  const seats = room.levels.map((level, i) => ({
    nickname: person?.seat === i + 1 ? person.nickname : null,
    level,
    connected: seat === i + 1,
    away: false,
    total: totals[i],
  }));
  const untimed = { turn_seconds: 60, seconds_left: null, stalled: false };
  const watching = { seat, spectators: seat === null ? 1 : 0 };
  const course = { phase: over ? "over" : "playing", version, deal, games };
  return {
    event: "room",
    room: { id, game, mode, pace, ...untimed, ...course, ...watching, can, seats },
    state,
    record: over ? record : null,
  };
}
