// A seat at the table: who sits there, in what role, and the hand as others see it.

import { capitalised } from "../controls.js";
import { classes, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { cardImage, shownTile, tableCard, withTiles } from "./card.js";
import { awaitedSeats } from "./scene.js";

/** @import { CardState } from "../types.js" */
/** @import { Player, Scene, View } from "./scene.js" */

const MOST_BACKS = 10; // drawn in a closed hand; the badge has the true number
const FEW_CARDS = 2;

/**
 * @param {Player} player
 * @param {number} seat
 * @param {number} [team]
 */
export function avatar({ bot, face }, seat, team) {
  const look = { class: "avatar", "--seat": seat, "data-team": team };
  const picture = face && h("img", { src: face, alt: "", draggable: "false" });
  return h("span", look, picture || icon(bot ? "bot" : "person"));
}

/**
 * Says that a player is a bot, and how strong.
 * @param {Player} player
 */
export function levelTag({ level, strength }) {
  if (!level) return null;
  const label = t("{level} bot", { level });
  const look = { class: "bot-level", role: "img", "aria-label": label, title: label };
  return h("span", { ...look, "--strength": strength }, icon("bot"), level);
}

/**
 * What a seat is to the one who looks.
 * @param {Scene} scene
 * @param {View} view
 * @param {number} seat
 */
function teamTag({ state }, view, seat) {
  const team = view.team?.(state, seat);
  if (!team || seat === state.seat) return null;
  const own = state.seat && view.team?.(state, state.seat);
  const text = !own ? t("Team {n}", { n: team }) : own === team ? t("Partner") : t("Opponent");
  return h("span", { class: "team", "data-team": team }, text);
}

/**
 * @param {Scene<any>} scene
 * @param {View} view
 * @param {number} seat
 * @param {HTMLElement} [clock] shown if the seat is to move
 */
export function badge(scene, view, seat, clock) {
  const { state, players } = scene;
  const player = players[seat - 1];
  const role = view.role?.(state, seat);
  const size = state.hand_sizes?.[seat - 1];
  const count = { class: classes("count", { few: size <= FEW_CARDS }), role: "img" };
  const portrait = h(
    "span",
    { class: "portrait", "data-place": `seat${seat}` },
    avatar(player, seat, view.team?.(state, seat)),
    state.landlord === seat && h("span", { class: "crown" }, icon("crown")),
    size > 0 && h("span", { ...count, "aria-label": t("Cards: {n}", { n: size }) }, size),
    state.turn === seat && clock,
  );
  const details = h(
    "span",
    { class: "details" },
    role && h("span", {}, capitalised(role)),
    player.note && h("span", { class: "note" }, player.note),
    player.total && h("span", { class: "total", title: t("Score") }, player.total),
  );
  const who = h(
    "span",
    { class: "who" },
    h("bdi", { class: "name" }, player.name),
    levelTag(player),
    teamTag(scene, view, seat),
    details,
  );
  const terms = (view.terms?.(state, seat) ?? []).map((term) => h("b", {}, term));
  const pinned = terms.length > 0 && h("span", { class: "terms" }, terms);
  const look = classes("badge", { turn: awaitedSeats(state, view).includes(seat) });
  return h("div", { class: look }, portrait, who, pinned);
}

/**
 * @param {Scene<CardState>} scene
 * @param {View} view
 * @param {number} seat
 */
function farHand(scene, { cards }, seat) {
  if (!cards) return null;
  const shown = cards.hand(scene, seat);
  const hidden = Math.min(scene.state.hand_sizes[seat - 1] - shown.length, MOST_BACKS);
  const backs = Array.from({ length: hidden }, (_, i) => {
    const flight = { "data-face": `back${seat}-${i}`, "data-from": "deck" };
    return h(
      "span",
      { class: "card", ...flight, "--place": i - (hidden - 1) / 2 },
      cardImage(null),
    );
  });
  // The style sheet shows the tile in place of the picture where room is short.
  const faces = shown.map((each) => {
    const card = tableCard(each, "deck");
    card.append(shownTile(each));
    return card;
  });
  return [
    hidden > 0 && h("div", { class: "backs" }, backs),
    faces.length > 0 && h("div", { class: "faces" }, faces),
  ];
}

/**
 * What a seat has just said, in a bubble.
 * @param {string | undefined} text
 */
export function bubble(text) {
  return text ? h("span", { class: "bubble" }, withTiles(capitalised(text))) : null;
}

/**
 * Any seat but the nearest.
 * @param {Scene<any>} scene
 * @param {View} view
 * @param {number} seat
 * @param {HTMLElement} [clock]
 */
export function farSeat(scene, view, seat, clock) {
  const { state, players } = scene;
  const look = classes("seat", { gone: state.turn && state.out?.includes(seat) });
  return h(
    "div",
    { class: look, role: "group", "aria-label": players[seat - 1].name },
    badge(scene, view, seat, clock),
    farHand(scene, view, seat),
    bubble(view.saying?.(state, seat)),
  );
}
