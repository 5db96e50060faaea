// Between games, a player may read a review or look elsewhere. This calls them back to the table.

import { button } from "../controls.js";
import { h, update } from "../dom.js";
import { t } from "../i18n.js";
import { href } from "../router.js";

/** @import { Room } from "../types.js" */

/** @param {Room} room */
function newsOf({ phase, seat, seats, can }) {
  if (phase === "playing")
    return can.move && !can.back ? t("Your turn") : t("The next game has begun");
  const awaited = seat && !seats[seat - 1].ready && seats.some(({ ready }) => ready);
  return awaited && t("Your friends are ready to play");
}

/**
 * Keeps a stay going after its page has been left.
 * @param {import("./stay.js").Stay} stay
 */
export function summonLater(stay) {
  const banner = h("div", { class: "summons", role: "status" });
  /** @param {import("../types.js").Snapshot} snapshot */
  function show({ room }) {
    if (!room.seat) return stay.leave();
    const news = newsOf(room);
    const back = h(
      "a",
      { class: "button small primary", href: href(`room/${room.id}`) },
      t("To the table"),
    );
    const close = button(t("Close"), () => stay.leave(), {
      icon: "close",
      look: "quiet icon-only",
    });
    update(banner, news ? [h("span", {}, news), back, close] : []);
  }
  document.body.append(banner);
  stay.signal.addEventListener("abort", () => banner.remove());
  stay.watcher = { show, close() {} };
  if (stay.snapshot) show(stay.snapshot);
}
