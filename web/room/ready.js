// Saying that one is ready. The cards are dealt once every seated person is.

import { hasCode } from "../backend.js";
import { button } from "../controls.js";
import { h, holdOff } from "../dom.js";
import { commaList, t } from "../i18n.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Room } from "../types.js" */
/** @import { Stay } from "./stay.js" */

/**
 * @param {Stay} stay
 * @param {boolean} ready
 */
async function tell(stay, ready) {
  const { phase, version } = stay.snapshot?.room ?? {};
  try {
    await (phase === "waiting"
      ? stay.ask("start", { ready })
      : stay.ask("again", { ready, version }));
  } catch (error) {
    // The cards have been dealt meanwhile, and a snapshot has shown that.
    if (!hasCode(error, "stale", "not_allowed")) throw error;
  }
}

/**
 * @param {Stay} stay
 * @param {Room} room
 * @param {Player[]} seated
 */
export function readiness(stay, { phase, seat, seats, can }, seated) {
  if (phase === "playing" || !(can.start || can.again)) return null;
  const others = seats.flatMap(({ person, ready }, i) =>
    person && i + 1 !== seat ? { ready, name: seated[i].name } : [],
  );
  const named = (/** @type {boolean} */ wanted) =>
    commaList(others.flatMap(({ ready, name }) => (ready === wanted ? name : [])));
  if (seat && seats[seat - 1].ready)
    return h(
      "div",
      { class: "readiness waiting" },
      holdOff(button(t("Not ready"), () => tell(stay, false), { look: "small", key: "again" })),
      // Where the button was, so that a second tap takes nothing back.
      h("p", { role: "status" }, t("Waiting for: {names}", { names: named(false) })),
    );
  const label =
    phase === "over" ? t("Play again") : others.length ? t("I am ready") : t("Start the game");
  return h(
    "div",
    { class: "readiness" },
    h("p", { role: "status" }, named(true) && t("Ready: {names}", { names: named(true) })),
    holdOff(button(label, () => tell(stay, true), { look: "primary", key: "again" })),
  );
}
