// Who sits in a room, in words.

import { language, t } from "../i18n.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Catalogue, Room } from "../types.js" */

/**
 * @param {number} figure
 * @param {boolean} signed
 */
export function scoreText(figure, signed) {
  const signDisplay = signed ? "exceptZero" : "auto";
  return figure.toLocaleString(language(), { signDisplay }).replace("-", "−");
}

/**
 * @param {Room} room
 * @param {Catalogue} catalogue
 * @param {boolean} stakes whether the totals are points
 * @returns {Player[]}
 */
export function playersOf(room, { levels }, stakes) {
  const bots = room.seats.filter(({ nickname }) => nickname === null);
  return room.seats.map((seat, i) => {
    const total = room.games ? scoreText(seat.total, stakes) : undefined;
    if (seat.nickname === null) {
      const level = levels.find(({ name }) => name === seat.level)?.label ?? seat.level;
      const name = bots.length > 1 ? `${level} ${bots.indexOf(seat) + 1}` : level;
      return { name, bot: true, total };
    }
    const name = seat.nickname || (room.seat === i + 1 ? t("You") : t("Guest {n}", { n: i + 1 }));
    const ready = seat.ready ? t("ready") : undefined;
    const note = seat.away ? t("away") : seat.connected ? ready : t("offline");
    return { name, bot: seat.away, note, total };
  });
}
