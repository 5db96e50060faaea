// The buttons under the prompt in a card game.

import { button, capitalised } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { cardTile, moveTiles } from "./card.js";
import { woven } from "./words.js";

/** @import { Move } from "../types.js" */
/** @typedef {(move: Move) => unknown} Play */

/** @type {Record<string, string>} the words that multiply the stake */
const FACTORS = { double: "×2", super: "×4", show: "×2" };
const MOST_USES = 2; // with more, the covers have room only for their tiles

/** @param {Move} move */
export function raisesStake({ move, kind }) {
  return kind === "bid" || move in FACTORS;
}

/**
 * Those for the moves without cards, such as a pass.
 * @param {Move[]} choices
 * @param {Move | undefined} meant
 * @param {Play} play
 */
export function wordButtons(choices, meant, play) {
  const words = choices.filter(({ cards }) => !cards?.length);
  words.sort((one, other) => Number(raisesStake(one)) - Number(raisesStake(other)));
  return words.map((word) => {
    const { move, text, kind } = word;
    const urged = meant ? move === meant.move : kind === "bid" || !choices[1];
    const label = capitalised(move in FACTORS ? `${text} ${FACTORS[move]}` : text);
    return button(label, () => play(word), { look: urged ? "primary" : "", key: move });
  });
}

/**
 * One for each use of the cards that are picked in Durak. Passing the attack on looks different.
 * @param {Move[]} moves
 * @param {Play} play
 */
export function useButtons(moves, play) {
  const crowded = moves.length > MOST_USES && moves.filter(({ target }) => target).length > 1;
  return moves.map((move) => {
    const { kind, target, label = "" } = move;
    const passesOn = kind === "transfer" || kind === "show trump";
    const look = { look: passesOn ? "transfer" : crowded ? "primary brief" : "primary" };
    const words = kind === "lead" ? t("Play") : capitalised(label);
    const control = button(words, () => play(move), { ...look, key: move.move });
    if (kind === "transfer") control.append(icon("next"));
    if (!target) return control;
    const cover = woven(t("Cover {card}", { card: "{card}" }), { card: cardTile(target) });
    fill(control, h("span", { class: "button-label" }, cover));
    return control;
  });
}

/**
 * @param {Move[]} moves the several that the picked cards make
 * @param {Move | undefined} meant
 * @param {Play} play
 */
export function readings(moves, meant, play) {
  const urged = moves.find(({ move }) => move === meant?.move) ?? moves[0];
  const buttons = moves.map((move) => {
    const look = { look: move === urged ? "primary" : "", key: move.move };
    const reading = button(capitalised(move.label ?? ""), () => play(move), look);
    reading.prepend(h("span", { class: "tiles" }, moveTiles(move)));
    return reading;
  });
  const title = t("Play these cards as");
  const group = { class: "readings", role: "group", "aria-label": title };
  return h("div", group, h("p", {}, title), buttons);
}
