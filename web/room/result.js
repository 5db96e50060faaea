// The panel at the end of a game: who won, the running score, and what to do next.

import { avatar } from "../board/seat.js";
import { reckoning } from "../board/stakes.js";
import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { href } from "../router.js";
import { downloadRecord } from "../study/past.js";
import { scoreText } from "./players.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Child } from "../dom.js" */
/** @import { Room, State } from "../types.js" */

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
 * @param {State} state
 * @param {Player[]} players
 * @param {{games: number, stakes: boolean}} series
 */
function scoreTable({ scores = [], points = [], seat }, players, { games, stakes }) {
  const rows = players.map((player, i) =>
    h(
      "tr",
      { class: classes("", { mine: seat === i + 1, won: scores[i] === 1 }) },
      h("th", { scope: "row" }, avatar(player, i + 1), h("bdi", { class: "name" }, player.name)),
      h("td", {}, scoreText(stakes ? points[i] : scores[i], stakes)),
      h("td", {}, player.total),
    ),
  );
  const heads = [t("Games: {n}", { n: games }), t("This game"), t("Total")];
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
  /** @type {(path: string, name: import("../icons.js").IconName, label: string) => Child} */
  const link = (path, name, label) =>
    h(
      "a",
      { class: "button small", href: href(path, { record, seat: state.seat }) },
      icon(name),
      label,
    );
  const download = () => downloadRecord(record, state.seat);
  return [
    title,
    reckoning(state, players),
    scoreTable(state, players, { games: room.games, stakes }),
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
