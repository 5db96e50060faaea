// A move of any game for people: in words, as a short label with tiles, and as a sentence.

import { capitalised } from "../controls.js";
import { h } from "../dom.js";
import { commaList, labelled, listOf, t } from "../i18n.js";
import { gameName } from "../spec.js";
import { cardTile, moveTiles, partsOf, shownName } from "./card.js";
import { nameOf } from "./names.js";
import { playedAs } from "./wilds.js";

/** @import { Child } from "../dom.js" */
/** @typedef {Partial<import("../types.js").Move> & {move: string}} Move */

/**
 * Where the grammar depends on who moves: as advice, of the player, and of someone else.
 * @type {Record<string, (values: Record<string, string>) => string[]>}
 */
const PHRASES = {
  lead: (values) => [
    t("Lead {means}", values),
    t("You lead {means}", values),
    t("{name} leads {means}", values),
  ],
  "throw in": (values) => [
    t("Throw in {cards}", values),
    t("You throw in {cards}", values),
    t("{name} throws in {cards}", values),
  ],
  cover: (values) => [
    t("Cover {target} {means}", values),
    t("You cover {target} {means}", values),
    t("{name} covers {target} {means}", values),
  ],
  transfer: (values) => [
    t("Transfer {means}", values),
    t("You transfer {means}", values),
    t("{name} transfers {means}", values),
  ],
  "show trump": (values) => [
    t("Show {cards} to transfer", values),
    t("You show {cards} to transfer", values),
    t("{name} shows {cards} to transfer", values),
  ],
  nim: (values) => [
    t("Take {n} from heap {heap}", values),
    t("You take {n} from heap {heap}", values),
    t("{name} takes {n} from heap {heap}", values),
  ],
};

/**
 * @param {Move} move
 * @param {string} game
 * @param {string} name of the player
 * @returns {string[] | undefined}
 */
function phrasesOf({ move, kind = "", cards = [], target = "" }, game, name = "") {
  if (gameName(game) === "nim") {
    const [heap, n] = move.split("-");
    return PHRASES.nim({ name, heap, n });
  }
  const listed = (/** @type {"object" | "means"} */ form) =>
    listOf(cards.map((card) => nameOf(partsOf(card), form)));
  const values = { cards: listed("object"), means: listed("means") };
  return PHRASES[kind]?.({ ...values, name, target: nameOf(partsOf(target), "object") });
}

/**
 * A move that needs no verb.
 * @param {Move} move
 * @param {string} game
 */
function plainWords({ move, text = move, label, cards }, game) {
  if (move === "wait") return t("Wait");
  if (move === "?") return t("A hidden choice");
  if (gameName(game) === "connect4") return t("Column {n}", { n: move });
  if (gameName(game) === "tictactoe") {
    const cell = Number(move);
    return t("Row {row}, column {column}", {
      row: Math.floor(cell / 3) + 1,
      column: (cell % 3) + 1,
    });
  }
  if (!cards?.length) return capitalised(text);
  const names = playedAs(move).map(({ rank, star }) =>
    shownName({ card: rank, as: star ? rank : undefined }),
  );
  return t("{kind} ({cards})", { kind: capitalised(label ?? ""), cards: commaList(names) });
}

/**
 * A move in full, as a screen reader should say it.
 * @param {Move} move
 * @param {string} game its name or spec
 */
export function moveWords(move, game) {
  return phrasesOf(move, game)?.[0] ?? plainWords(move, game);
}

/**
 * Tells that a player has made a move.
 * @param {Move} move
 * @param {string} game
 * @param {string} name
 */
export function moveSentence(move, game, name) {
  const phrase = phrasesOf(move, game, name)?.[name === t("You") ? 1 : 2];
  return phrase ?? labelled(name, plainWords(move, game));
}

/**
 * Puts elements into the blanks that a text still has.
 * @param {string} text
 * @param {Record<string, Child | Child[]>} blanks
 */
export function woven(text, blanks) {
  return text.split(/\{(\w+)\}/).flatMap((part, i) => (i % 2 ? blanks[part] : part));
}

/**
 * A move for the eye.
 * @param {Move} move
 * @param {string} game its name or spec
 */
export function moveLabel(move, game) {
  const { cards, target, label = "" } = move;
  const words = moveWords(move, game);
  if (!cards?.length) return h("span", { class: "move-label" }, words);
  const tiles = moveTiles({ text: "", ...move });
  const content = target
    ? woven(t("Cover {target} with {card}", { target: "{target}", card: "{card}" }), {
        target: cardTile(target),
        card: tiles,
      })
    : [`${capitalised(label)} `, ...tiles];
  return h("span", { class: "move-label", role: "img", "aria-label": words }, content);
}
