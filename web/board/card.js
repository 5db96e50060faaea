// One card: its picture, and its name for people. A card is written as in a record: "10H" with a
// suit, or a bare rank such as "T" or "B" in a game where suits do not count.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { playedAs } from "./wilds.js";

/** @import { Shown } from "./scene.js" */

const RANKS = [..."23456789TJQKA"];
const RETRY_MS = 1500; // after a picture has failed to load

/** @type {Record<string, string>} */
export const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} card */
export function partsOf(card) {
  const suit = card.length > 1 ? card.slice(-1) : "";
  const rank = suit ? card.slice(0, -1) : card;
  return { rank: rank === "T" ? "10" : rank, suit };
}

/** @param {string} card */
export function isJoker(card) {
  return card === "B" || card === "R";
}

/** @param {string} card */
export function isRed(card) {
  return /[HDR]$/.test(card);
}

/**
 * The picture of a card. It has no size of its own, and no label.
 * @param {string | null} card null for the back; a bare rank is drawn as a spade
 */
export function cardImage(card) {
  const { rank, suit } = partsOf(card ?? "");
  const file = card === null ? "back" : isJoker(card) ? `${card}J` : rank + (suit || "S");
  const src = `cards/${file}.svg`;
  const retry = () => image.isConnected && image.setAttribute("src", src);
  const onerror = () => setTimeout(retry, RETRY_MS);
  /** @type {HTMLImageElement} */
  const image = h("img", { class: "face", src, alt: "", draggable: "false", onerror });
  return image;
}

/** @param {string} suit */
export function suitName(suit) {
  return { S: t("spades"), H: t("hearts"), D: t("diamonds"), C: t("clubs") }[suit] ?? "";
}

/**
 * What a screen reader says for a card.
 * @param {string} card
 */
export function cardName(card) {
  if (isJoker(card)) return card === "B" ? t("black joker") : t("red joker");
  const { rank, suit } = partsOf(card);
  const spoken = { J: t("jack"), Q: t("queen"), K: t("king"), A: t("ace") }[rank] ?? rank;
  return suit ? t("{rank} of {suit}", { rank: spoken, suit: suitName(suit) }) : spoken;
}

/**
 * A small tile with just a card's index.
 * @param {string} card
 */
export function cardTile(card) {
  const { rank, suit } = partsOf(card);
  const look = { class: isRed(card) ? "tile red" : "tile", role: "img" };
  const index = isJoker(card) ? "★" : rank + (SUIT_SIGNS[suit] ?? "");
  return h("span", { ...look, "aria-label": cardName(card) }, index);
}

/** @param {Omit<Shown, "face">} shown */
export function shownName({ card, wild, as }) {
  if (as) return t("wild as {card}", { card: cardName(as) });
  return wild ? t("{card}, wild", { card: cardName(card) }) : cardName(card);
}

/** @param {Shown} shown */
export function shownFace({ face, wild, as }) {
  const picture = cardImage(as ? as + partsOf(face).suit : face);
  return [picture, wild && h("span", { class: "wild-mark" })];
}

/** @param {Omit<Shown, "face">} shown */
export function shownTile(shown) {
  const tile = cardTile(shown.as ?? shown.card);
  tile.classList.toggle("wild", Boolean(shown.wild));
  tile.setAttribute("aria-label", shownName(shown));
  return tile;
}

/**
 * The cards of a move, with each wild as what it stands for.
 * @param {import("../types.js").Move} move
 */
export function moveTiles({ move, cards = [] }) {
  if (!move.includes("*")) return cards.map(cardTile);
  return playedAs(move).map(({ rank, star }) =>
    shownTile({ card: rank, wild: star, as: star ? rank : undefined }),
  );
}

/**
 * A card on the table, which flight.js moves about.
 * @param {Shown} shown
 * @param {string} [from] the `data-place` that it comes from when it first appears
 */
export function tableCard(shown, from) {
  const label = { role: "img", "aria-label": shownName(shown) };
  const flight = { "data-face": shown.face, "data-from": from };
  return h("span", { class: "card", ...label, ...flight }, shownFace(shown));
}

/** @type {HTMLImageElement[]} */
const preloaded = [];

/** Fetches the whole pack, so that no card is blank while it is being played. */
export function preloadCards() {
  if (preloaded.length) return;
  const suited = RANKS.flatMap((rank) => Object.keys(SUIT_SIGNS).map((suit) => rank + suit));
  preloaded.push(...[...suited, "B", "R"].map(cardImage));
}
