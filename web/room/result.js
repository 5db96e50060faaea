// The panel at the end of a game: who won and why, the running score, and what to do next.

import { request } from "../backend.js";
import { avatar, levelTag } from "../board/seat.js";
import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { scoreText } from "../figures.js";
import { isGuided } from "../home/guided.js";
import { commaList, t } from "../i18n.js";
import { icon } from "../icons.js";
import { ratingChangeText } from "../player/rating.js";
import { optionsOf } from "../spec.js";
import { downloadRecord, reviewAddress } from "../study/past.js";
import { fullName, teamOf } from "./players.js";
import { reasonOf, reckoningOf } from "./reckoning.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Child } from "../dom.js" */
/** @import { DoudizhuState, DurakState, Room, State } from "../types.js" */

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
  return t("Won by: {names}", { names: commaList(winners) });
}

/**
 * The seat that leads the next deal, if the rules and this game's result settle that.
 * @param {State} state at the end
 * @param {string} record
 * @returns {Promise<number | undefined>}
 */
export async function nextLeader({ game, scores = [], resigned }, record) {
  if (resigned || !optionsOf(game).lead || !scores.includes(0)) return undefined;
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
function remarks(room, { epaulettes }) {
  const { lineup, played, rated } = room;
  const rating = played && lineup?.[played - 1].rating;
  return [
    epaulettes && t("Epaulettes for the durak: {n}", { n: epaulettes }),
    rating ? ratingChangeText(rating) : played && !rated && t("Not rated"),
    isGuided(room) && t("That was the guided game. The next one is all yours."),
  ].flatMap((text) => (text ? h("p", { class: "aside" }, text) : []));
}

/**
 * @param {Room} room
 * @param {State & Partial<Pick<DoudizhuState, "landlord" | "multiples">>} state
 * @param {Player[]} players
 * @param {boolean} stakes
 */
function scoreTable(room, state, players, stakes) {
  const { scores = [], points = [] } = state;
  const multiples = state.landlord ? state.multiples : undefined;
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
        levelTag(player),
      ),
      multiples && h("td", { class: "multiple" }, `×${multiples[seat - 1]}`),
      h("td", { class: "gain" }, scoreText((stakes ? points : scores)[seat - 1], stakes)),
      h("td", {}, player.total),
    );
  });
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("Games: {n}", { n: room.games })),
    multiples && h("th", { scope: "col", class: "multiple" }, t("Multiplier")),
    h("th", { scope: "col" }, t("This game")),
    h("th", { scope: "col" }, t("Total")),
  );
  return h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * @param {{room: Room, state: State, record: string}} snapshot
 * @param {Player[]} players
 * @param {boolean} stakes
 * @param {Child[]} notes on the next game
 * @param {Child[]} next the buttons that lead to it
 */
export function resultOf({ room, state, record }, players, stakes, notes, next) {
  const won = state.seat && state.scores?.[state.seat - 1] === 1;
  const title = h("h2", { class: won ? "won" : null }, headline(state, players));
  if (isThrownIn(state)) return [title, h("footer", {}, next)];
  const game = {
    record,
    seat: state.seat,
    names: players.map(fullName),
    stand_in: room.stand_in,
  };
  /** @type {(path: string, name: import("../icons.js").IconName, label: string) => Child} */
  const link = (path, name, label) =>
    h("a", { class: "button small", href: reviewAddress(path, game) }, icon(name), label);
  const download = () => downloadRecord(record, state.seat, game);
  const onward = [
    link("replay", "play", t("Replay")),
    "hand" in state && link("deal", "undo", t("Same deal")),
    button(t("Record"), download, { look: "small", icon: "download", key: `record${room.deal}` }),
  ];
  // The footer stays in sight, however little room the rest has.
  return [
    h(
      "div",
      { class: "account" },
      title,
      reasonOf(state, players),
      reckoningOf(state, players),
      h("div", { class: "remarks" }, remarks(room, state), notes),
      scoreTable(room, state, players, stakes),
      h("div", { class: "onward" }, onward),
    ),
    h("footer", {}, link("review", "graph", t("Review")), next),
  ];
}
