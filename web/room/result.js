// The panel at the end of a game: who won, the running score, and what to do next.

import { request } from "../backend.js";
import { avatar } from "../board/seat.js";
import { reckoning } from "../board/stakes.js";
import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { ratingChangeText } from "../player/rating.js";
import { optionsOf } from "../spec.js";
import { downloadRecord, reviewAddress } from "../study/past.js";
import { scoreText, teamOf } from "./players.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Child } from "../dom.js" */
/** @import { DurakState, Room, State } from "../types.js" */

/**
 * Whether the deal was given up without play.
 * @param {State} state
 */
export function isThrownIn({ scores = [] }) {
  return scores.every((score) => score === 0);
}

/**
 * @param {State} state
 * @param {Player[]} players
 */
export function headline(state, players) {
  const { scores = [], seat } = state;
  const winners = players.filter((_, i) => scores[i] === 1).map(({ name }) => name);
  if (isThrownIn(state)) return t("Everyone has passed");
  if (seat && scores[seat - 1] !== 0.5) return scores[seat - 1] ? t("You win!") : t("You lose");
  if (seat || !winners.length) return t("A draw");
  return t("Won by: {names}", { names: winners.join(", ") });
}

/**
 * The seat that leads the next deal, if the rules and this game's result settle that.
 * @param {State} state at the end
 * @param {string} record
 * @returns {Promise<number | undefined>}
 */
export async function nextLeader({ game, scores = [] }, record) {
  if (!optionsOf(game).lead || !scores.includes(0)) return undefined;
  const next = await request("new", { game, after: record });
  return (await request("moves", { record: next.record })).turn;
}

/**
 * The seats from first to last. Each has its place, in a game that has more than a winner's.
 * @param {State & Partial<DurakState>} state
 * @returns {{seat: number, place?: number}[]}
 */
function standings({ seats, places }) {
  if (!places || seats < 3) return Array.from({ length: seats }, (_, i) => ({ seat: i + 1 }));
  return places.flatMap((together, i) =>
    together.map((seat) => ({ seat, place: places.slice(0, i).flat().length + 1 })),
  );
}

/**
 * @param {Room} room
 * @param {State & Partial<DurakState>} state
 */
function remarks({ lineup, played, rated }, { epaulettes }) {
  const rating = played && lineup?.[played - 1].rating;
  return [
    epaulettes && t("Epaulettes for the durak: {n}", { n: epaulettes }),
    rating ? ratingChangeText(rating) : played && !rated && t("Not rated"),
  ].flatMap((text) => (text ? h("p", { class: "aside" }, text) : []));
}

/**
 * @param {Room} room
 * @param {State} state
 * @param {Player[]} players
 * @param {boolean} stakes
 */
function scoreTable(room, state, players, stakes) {
  const { scores = [], points = [] } = state;
  const rows = standings(state).map(({ seat, place }) => {
    const player = players[seat - 1];
    return h(
      "tr",
      { class: classes("", { mine: state.seat === seat, won: scores[seat - 1] === 1 }) },
      h(
        "th",
        { scope: "row" },
        place && h("span", { class: "place", title: t("Place") }, place),
        avatar(player, seat, teamOf(room, seat)),
        h("bdi", { class: "name" }, player.name),
      ),
      h("td", {}, scoreText((stakes ? points : scores)[seat - 1], stakes)),
      h("td", {}, player.total),
    );
  });
  const heads = [t("Games: {n}", { n: room.games }), t("This game"), t("Total")];
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * @param {{room: Room, state: State, record: string}} snapshot
 * @param {Player[]} players
 * @param {boolean} stakes
 * @param {Child[]} next the buttons that lead to another game
 */
export function resultOf({ room, state, record }, players, stakes, next) {
  const won = state.seat && state.scores?.[state.seat - 1] === 1;
  const title = h("h2", { class: won ? "won" : null }, headline(state, players));
  if (isThrownIn(state)) return [title, ...next];
  const game = {
    record,
    seat: state.seat,
    names: players.map(({ name }) => name),
    stand_in: room.stand_in,
  };
  /** @type {(path: string, name: import("../icons.js").IconName, label: string) => Child} */
  const link = (path, name, label) =>
    h("a", { class: "button small", href: reviewAddress(path, game) }, icon(name), label);
  const download = () => downloadRecord(record, state.seat);
  return [
    title,
    reckoning(state, players),
    ...remarks(room, state),
    scoreTable(room, state, players, stakes),
    h(
      "div",
      { class: "onward" },
      link("review", "graph", t("Review")),
      link("replay", "play", t("Replay")),
      button(t("Record"), download, { look: "small", icon: "download", key: `record${room.deal}` }),
    ),
    ...next,
  ];
}
