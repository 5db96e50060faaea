// The player's own move that a line would enter, for the counter's chance of a beater.

import { hasCode, request } from "../../backend.js";

/** @import { Followed } from "./sitting.js" */

/**
 * The move as the engine writes it, or null if the line is not one move that the player may make.
 * @param {Followed | null} now
 * @param {string} line
 * @returns {Promise<string | null>}
 */
export async function ownMove(now, line) {
  if (!now?.advise || !line) return null;
  const { position, seat } = now;
  try {
    const { record } = await request("play", { record: position, seat, move: line });
    const { history } = await request("state", { record, seat, recent: 1 });
    return history[0]?.seat === seat ? history[0].move : null;
  } catch (error) {
    if (hasCode(error, "bad_request")) return null; // half typed, or another player's
    throw error;
  }
}
