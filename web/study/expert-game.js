// A deal that bots play out of sight, in a room of their own, so that each sees only its seat.

import { Refusal, catalogue, request } from "../backend.js";
import { messageOf } from "../controls.js";
import { openRoom } from "../home/tables.js";
import { namesOf } from "../room/players.js";
import { Stay } from "../room/stay.js";
import { saveGame } from "./past.js";

/** @import { Snapshot } from "../types.js" */

/**
 * The last snapshot of a room's first game, or nothing if that is thrown in or no longer wanted.
 * @param {Stay} stay
 * @param {(ply: number) => void} onMove
 * @param {AbortSignal} signal
 * @returns {Promise<Snapshot | void>}
 */
function endOf(stay, onMove, signal) {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => resolve());
    stay.watcher = {
      close: (reason) => reject(new Refusal(messageOf(reason), "no_room")),
      show(snapshot) {
        if (snapshot.room.deal > 1) resolve();
        else if (snapshot.record) resolve(snapshot);
        else onMove(snapshot.state?.ply ?? 0);
      },
    };
  });
}

/**
 * Keeps the game among the past ones, as watched, and gives it; or nothing if everyone passes.
 * @param {string} from the deal
 * @param {string[]} level by seat
 * @param {(ply: number) => void} onMove
 * @param {AbortSignal} signal
 */
export async function letBotsPlay(from, level, onMove, signal) {
  const id = await openRoom({ from, level, mode: "watch", pace: 0 }, signal);
  const stay = new Stay(id);
  const end = await endOf(stay, onMove, signal).finally(() => stay.leave());
  await request("leave", { room: id, forget: true });
  if (!end?.record || !end.state) return undefined;
  const { game, scores = [], points = [] } = end.state;
  const names = namesOf(end.room.seats, null, await catalogue());
  const played = { record: end.record, seat: null, names, scores, points };
  saveGame({ id: `${id}-1`, game, given: true, ...played });
  return played;
}
