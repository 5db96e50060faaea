// A move that was chosen before the bots' latest. It counts by the server's rule, which
// docs/developers/server-messages.md gives under "Free order".

import { t } from "../i18n.js";
import { optionsOf } from "../spec.js";
import { isDone } from "./bots.js";
import { askEngine } from "./engines.js";
import { Refusal } from "./refusal.js";

/** @import { DurakState } from "../types.js" */
/** @import { Room } from "./saved.js" */

export const stale = () => new Refusal("stale", t("The game has moved on"));

/**
 * The move as it is written now. Fails with "stale" if it no longer counts.
 * @param {Room} room
 * @param {{move: string, version: number}} fields
 */
export async function lateMove(
  { record, game, person, version: latest, undone = 0 },
  { move, version },
) {
  const missed = latest - version;
  if (optionsOf(game).order !== "free" || !person || !(missed > 0) || version < undone)
    throw stale();
  const { seat } = person;
  /** @type {DurakState} */
  const now = await askEngine("state", { record, seat, recent: missed });
  const harmless = isDone(move) ? ["throw in", "done"] : ["throw in", "done", "cover", "take"];
  const counts = now.history.every(
    ({ kind = "", seat: mover }, i) =>
      mover !== seat && (harmless.includes(kind) || (kind === "lead" && !i)),
  );
  if (!counts || missed > now.ply || !now.table.length) throw stale();
  /** @type {DurakState} */
  const then = await askEngine("state", { record, seat, recent: 0, ply: now.ply - missed });
  const meant = then.choices.find((choice) => [move, `@${seat} ${move}`].includes(choice.move));
  const key = (/** @type {import("../types.js").Move | undefined} */ it) =>
    String([it?.kind, it?.cards, it?.target]);
  const same = now.choices.find((choice) => key(choice) === key(meant));
  if (!same) throw stale();
  return same.move;
}
