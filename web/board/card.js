// One card: its picture, and its name for people. A card is written as in a record: "10H" with a
// suit, or a bare rank such as "T" or "B" in a game where suits do not count.

import { classes, h } from "../dom.js";
import { language, t } from "../i18n.js";
import { picture } from "./faces.js";
import { nameOf } from "./names.js";
import { playedAs } from "./wilds.js";

/** @import { Child } from "../dom.js" */
/** @import { Shown } from "./scene.js" */

const RANKS = [..."23456789TJQKA"];
/** @type {Record<string, Record<string, string>>} by language, where they are not the usual */
const RANK_SIGNS = { ru: { J: "В", Q: "Д", K: "К", A: "Т" }, zh: { B: "小王", R: "大王" } };
// In the engine's sentences, which are written for a screen or as in a record: a card with its
// suit, and a run of bare ranks.
const SUITED = /(?:10|[2-9JQKAВДКТ])[♠♥♦♣]|\b(?:10|[2-9JQKA])[SHDC]\b/;
const BARE = /\b(?:(?:10|[2-9TJQKABR])\*? ?)*(?:10|[2-9TJQKABR])\b\*?/;
const WRITTEN = new RegExp(`(${SUITED.source}|${BARE.source})`);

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
  return picture(card === null ? "back" : isJoker(card) ? `${card}J` : rank + (suit || "S"));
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
  return nameOf(partsOf(card));
}

/**
 * A rank as the cards of the page's language have it.
 * @param {string} rank
 */
export function rankSign(rank) {
  return RANK_SIGNS[language()]?.[rank] ?? (isJoker(rank) ? "★" : rank);
}

/**
 * A suit's sign, which the style sheet draws: many phones would show the character as an emoji.
 * @param {string} suit
 */
export function suitSign(suit) {
  return h("span", { class: "pip", "data-suit": suit }, SUIT_SIGNS[suit]);
}

/**
 * A small tile with just a card's index.
 * @param {string} card
 */
export function cardTile(card) {
  const { rank, suit } = partsOf(card);
  const sign = rankSign(rank);
  const look = classes("tile", { red: isRed(card), worded: isJoker(card) && sign.length > 1 });
  const attributes = { class: look, role: "img", "aria-label": cardName(card) };
  return h("span", attributes, sign, suit ? suitSign(suit) : null);
}

/** @param {string} written what WRITTEN has found */
function writtenTiles(written) {
  return [...written.matchAll(/(10|\S)([SHDC♠♥♦♣]?)(\*?)/g)].map(([, sign, mark, star]) => {
    const rank = Object.keys(RANK_SIGNS.ru).find((each) => RANK_SIGNS.ru[each] === sign) ?? sign;
    const suit = Object.keys(SUIT_SIGNS).find((each) => SUIT_SIGNS[each] === mark) ?? mark;
    const card = suit || rank !== "10" ? rank + suit : "T";
    return shownTile({ card, wild: Boolean(star), as: star ? card : undefined });
  });
}

/**
 * A sentence of the engine's, with its cards as tiles.
 * @param {string} text
 * @param {boolean} [countless] the text is known to have no number that is not a card
 */
export function withTiles(text, countless = false) {
  return text.split(WRITTEN).flatMap((part, i, parts) => {
    // A lone number may be a count, and a sentence may begin with the word "A".
    const doubtful = /^\d+$/.test(part) || (part === "A" && /^$|[.!?] $/.test(parts[i - 1]));
    return /** @type {Child[]} */ (i % 2 && (countless || !doubtful) ? writtenTiles(part) : [part]);
  });
}

/** @param {Omit<Shown, "face">} shown */
export function shownName({ card, wild, as }) {
  if (as) return t("wild as {card}", { card: cardName(as) });
  return wild ? t("{card}, wild", { card: cardName(card) }) : cardName(card);
}

/** @param {Shown} shown */
export function shownFace({ face, wild, as }) {
  const image = cardImage(as ? as + partsOf(face).suit : face);
  return [image, wild && h("span", { class: "wild-mark" })];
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

/** @type {Record<string, HTMLImageElement[]>} by language */
const preloaded = {};

/** Fetches the whole pack, so that no card is blank while it is being played. */
export function preloadCards() {
  const suited = RANKS.flatMap((rank) => Object.keys(SUIT_SIGNS).map((suit) => rank + suit));
  preloaded[language()] ??= [...suited, "B", "R"].map(cardImage);
}
