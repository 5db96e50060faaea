// Giving up a seat for good.

import { request } from "../backend.js";
import { confirmThen } from "../controls.js";
import { t } from "../i18n.js";
import { href } from "../router.js";

/**
 * Asks first. Offline, it waits for the link, and the seat is kept until the server has the word.
 * @param {{id: string, mode: string, phase: string}} room
 * @param {() => unknown} then
 */
export function askToGiveUp({ id, mode, phase }, then) {
  const giveUp = () => request("leave", { room: id, forget: true }).then(then);
  const consequence =
    mode !== "shared"
      ? t("The game is deleted. If you have made a move, it counts as a loss.")
      : phase === "playing"
        ? t("A bot will finish the game for you, and it counts as a loss.")
        : t("Someone else may take it.");
  confirmThen(t("Give up the seat?"), consequence, t("Give up"), giveUp);
}

/**
 * The same from inside the room, which is then left.
 * @param {import("./stay.js").Stay} stay
 * @param {import("../types.js").Room} room
 */
export function leaveSeat(stay, room) {
  askToGiveUp(room, () => {
    stay.leave();
    location.hash = href("");
  });
}
