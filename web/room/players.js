// Who sits in a room, in words.

import { scoreText } from "../figures.js";
import { t } from "../i18n.js";
import { gameOf, optionsOf } from "../spec.js";
import { charactersOf } from "./characters.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Catalogue, Room, Seat } from "../types.js" */

/**
 * @param {{nickname: string | null, level: string}[]} seats
 * @param {number | null} own
 * @param {Catalogue} catalogue
 * @returns {Player[]}
 */
function identitiesOf(seats, own, { levels }) {
  const characters = charactersOf(seats.map(({ level }) => level));
  return seats.map(({ nickname, level }, i) => {
    if (nickname !== null)
      return { name: nickname || (own === i + 1 ? t("You") : t("Guest {n}", { n: i + 1 })) };
    const index = levels.findIndex(({ name }) => name === level);
    return { ...characters[i], level: levels[index]?.label ?? level, strength: index + 1 };
  });
}

/**
 * Names that stand alone, away from the table: a bot's says what it is.
 * @param {{nickname: string | null, level: string}[]} seats
 * @param {number | null} own
 * @param {Catalogue} catalogue
 */
export function namesOf(seats, own, catalogue) {
  return identitiesOf(seats, own, catalogue).map(fullName);
}

/** @param {Player} player */
export function fullName({ name, level }) {
  return level ? `${name} · ${t("{level} bot", { level })}` : name;
}

/** @param {Seat} seat */
function noteOn({ nickname, away, connected, ready }) {
  if (nickname === null) return undefined;
  return ready ? t("ready") : away ? t("away") : connected ? undefined : t("offline");
}

/**
 * @param {Room} room
 * @param {Catalogue} catalogue
 * @param {Seat | undefined} seat
 */
function totalOf(room, catalogue, seat) {
  const stakes = Boolean(gameOf(catalogue, room.game)?.stakes);
  return seat && room.games ? scoreText(seat.total, stakes) : undefined;
}

/**
 * Those who sit in the room now.
 * @param {Room} room
 * @param {Catalogue} catalogue
 * @returns {Player[]}
 */
export function seatedIn(room, catalogue) {
  return identitiesOf(room.seats, room.seat, catalogue).map((identity, i) => {
    const seat = room.seats[i];
    return {
      ...identity,
      bot: seat.nickname === null || seat.away,
      note: noteOn(seat),
      total: totalOf(room, catalogue, seat),
    };
  });
}

/**
 * Those who play or played the game on the table, wherever they sit now.
 * @param {Room} room
 * @param {Catalogue} catalogue
 * @returns {Player[]}
 */
export function playersOf(room, catalogue) {
  const { lineup, seats } = room;
  if (!lineup) return seatedIn(room, catalogue);
  return identitiesOf(lineup, room.played, catalogue).map((identity, i) => {
    const bot = lineup[i].nickname === null;
    const seat = seats.find(({ played, person }, at) =>
      bot ? at === i && !person : played === i + 1,
    );
    const note = seat ? noteOn(seat) : bot ? undefined : t("has left");
    return { ...identity, bot, note, total: totalOf(room, catalogue, seat) };
  });
}

/**
 * The team of a seat, from 1, if the room's rules have teams.
 * @param {Room} room
 * @param {number} seat
 */
export function teamOf({ game }, seat) {
  return optionsOf(game).teams === "on" ? 2 - (seat % 2) : undefined;
}
