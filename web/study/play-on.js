// Starting a game against the bots from a given deal or position.

import { catalogue } from "../backend.js";
import { button, form, openDialog, segments, toast } from "../controls.js";
import { h } from "../dom.js";
import { goTo, openRoom } from "../home/tables.js";
import { t } from "../i18n.js";
import { seatNumbers } from "./parts.js";
import { isWholeDeal } from "./past.js";

/** @import { State } from "../types.js" */

/**
 * Opens a room in which the game goes on from a record, and goes to it.
 * @param {string} from
 * @param {number} seat
 * @param {string} level
 */
export function playFrom(from, seat, level) {
  return goTo((signal) => openRoom({ from, seat, level }, signal));
}

/**
 * @param {import("./replay.js").Replay} replay
 * @param {State} state the position that it shows
 */
async function askHowToPlayOn(replay, state) {
  const [{ levels }, record] = await Promise.all([catalogue(), replay.recordHere()]);
  let seat = replay.seat ?? state.turn ?? 1;
  let level = "expert";
  const seats = seatNumbers(state.seats).map((n) => ({ name: String(n), label: replay.nameOf(n) }));
  const notes = [
    t("You see only your own cards, and so do the bots. The game is not rated."),
    !isWholeDeal(record) && t("Cards that nobody has named are dealt at random."),
  ];
  const content = form(
    "stack",
    () => playFrom(record, seat, level),
    segments(t("Play as"), seats, String(seat), (n) => (seat = Number(n))),
    segments(t("Level of the bots"), levels, level, (name) => (level = name)),
    h("p", { class: "muted study-note" }, notes.filter(Boolean).join(" ")),
    h("button", { class: "button primary" }, t("Start the game")),
  );
  openDialog(t("Play on from here"), content);
}

/**
 * @param {import("./replay.js").Replay} replay
 * @param {() => State | null} shown its position
 */
export function playOnButton(replay, shown) {
  function ask() {
    const state = shown();
    if (state?.turn) return askHowToPlayOn(replay, state);
    return toast(t("The game is over here. Step back to play on."));
  }
  return button(t("Play on from here"), ask, { icon: "play", look: "small study-tool" });
}
