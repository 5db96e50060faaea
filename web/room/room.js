// The page of a room: joins it, joins again after a lost connection, and passes on its snapshots.

import { Refusal, catalogue, listen, request } from "../backend.js";
import { messageOf, toast } from "../controls.js";
import { t } from "../i18n.js";
import { showFailure } from "../router.js";
import { forgetRoom, noteRoom, tokenFor } from "./known.js";
import { Table } from "./table.js";

const BUSY_RETRY_MS = 5000;

/**
 * @param {unknown} error
 * @param {...string} codes
 */
function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/** @type {import("../router.js").Page} */
export async function room(root, { rest: id, signal }) {
  const table = new Table(root, await catalogue(), signal);
  if (signal.aborted) return;

  /** @param {unknown} reason */
  function close(reason) {
    forgetRoom(id);
    showFailure(root, reason);
  }

  async function join() {
    try {
      if (!signal.aborted) await request("join", { room: id, token: tokenFor(id) });
    } catch (error) {
      if (isRefusal(error, "bad_token")) {
        noteRoom({ id, token: undefined });
        toast(t("The seat is no longer yours"));
        await join();
      } else if (isRefusal(error, "no_room", "bad_request")) close(error);
      else if (!isRefusal(error, "offline")) {
        toast(messageOf(error));
        setTimeout(join, BUSY_RETRY_MS);
      }
    }
  }

  /** @param {import("../types.js").Snapshot & {event: string}} snapshot */
  function receive(snapshot) {
    if (snapshot.event === "closed") return close(t("This room has been closed"));
    if (snapshot.room?.id !== id) return;
    const { game, mode, phase, seat } = snapshot.room;
    const open = seat !== null && (mode === "shared" || phase === "playing");
    if (seat) noteRoom({ id, game, mode, open });
    table.show(snapshot);
  }

  listen("push", receive, signal);
  listen("link", (up) => (up ? join() : table.pause()), signal);
  // The seat is kept, so there is nothing to tell if this fails.
  signal.addEventListener("abort", () => request("leave").catch(() => {}));
  await join();
}
