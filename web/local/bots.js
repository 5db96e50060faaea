// What the bots of a room do next, and when. It follows the server, for one person or none.

import { askEngine } from "./engines.js";
import { viewOf } from "./room.js";

/** @import { Room } from "./saved.js" */
/** @typedef {{seat: number, move: string}} Step */

const HEAD_START = 3; // times `pace`, for which bots let the person throw in first

/** @param {string} move */
export function isDone(move) {
  return move.endsWith("done");
}

/**
 * The bots that are to act, clockwise from the turn, and the least time that they take.
 * @param {Room} room
 */
export async function actingBots({ record, levels, person, resigned, skips, pace: usual }) {
  const pace = skips ? 0 : usual;
  /** @type {{turn: number | null, actors: number[], moves: string[]}} */
  const { turn, actors, moves } = await askEngine("moves", { record });
  if (turn === null || resigned) return { bots: [], closing: false, ms: 0 };
  const closing = moves.some(isDone);
  if (!closing && turn !== person?.seat) return { bots: [turn], closing, ms: pace };
  const bots = levels
    .map((_, step) => ((turn - 1 + step) % levels.length) + 1)
    .filter((seat) => actors.includes(seat) && seat !== person?.seat);
  return { bots, closing, ms: bots.length < actors.length ? HEAD_START * pace : pace };
}

/**
 * The first bot's card; or, if none has one to play, "done" from all where that can be said.
 * @param {Room} room
 * @param {{bots: number[], closing: boolean}} acting
 * @returns {Promise<Step[]>}
 */
export async function botsSteps(room, { bots, closing }) {
  for (const seat of bots) {
    const record = await viewOf(room, seat);
    const { moves } = await askEngine("moves", { record, seat });
    if (moves.every(isDone)) continue;
    const { best } = await askEngine("analyse", { record, seat, level: room.levels[seat - 1] });
    if (best !== "wait" && !isDone(best)) return [{ seat, move: best }];
  }
  return closing ? bots.map((seat) => ({ seat, move: "done" })) : [];
}
