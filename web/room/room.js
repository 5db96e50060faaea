// The page of a room.

import { catalogue } from "../backend.js";
import { Stay } from "./stay.js";
import { summonLater } from "./summons.js";
import { Table } from "./table.js";

/** @type {import("../router.js").Page} */
export async function room(root, { rest: id, signal }) {
  const offer = await catalogue();
  if (signal.aborted) return;
  const stay = new Stay(id);
  stay.watcher = new Table(root, offer, stay, signal);
  signal.addEventListener("abort", () => {
    const { mode, phase } = stay.snapshot?.room ?? {};
    if (mode === "shared" && phase !== "playing" && !stay.signal.aborted) summonLater(stay);
    else stay.leave();
  });
}
