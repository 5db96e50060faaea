// Pointing a move out on the board: its cards, the card that it covers, and its button.

import { h } from "../dom.js";
import { gather } from "./scene.js";
import { moveLabel } from "./words.js";

/** @import { Move } from "../types.js" */
/** @import { Scene, View } from "./scene.js" */

/** @typedef {"best" | "played"} Tone */
/** @typedef {{move: Move, seat: number}} Mark */

const LOOKS = { best: "suggested", played: "tried" };
const SELF_EVIDENT = ["lead", "throw in", "cover"]; // of Durak's kinds, once the cards are marked

/**
 * @param {HTMLElement} root
 * @param {string} attribute
 * @param {string | undefined} value
 */
function having(root, attribute, value) {
  return value ? [...root.querySelectorAll(`[${attribute}="${CSS.escape(value)}"]`)] : [];
}

/**
 * The elements that make up a move, and whether they leave no doubt which it is.
 * @param {HTMLElement} root
 * @param {Scene<any>} scene
 * @param {View} view
 * @param {Mark} mark
 */
function partsOf(root, scene, view, { move, seat }) {
  const held = gather(move.cards ?? [], view.cards?.hand(scene, seat) ?? []) ?? [];
  const cards = held.flatMap(({ face }) => having(root, "data-face", face));
  const keyed = !view.cards || seat === scene.bottom ? having(root, "data-key", move.move) : [];
  const buttons = keyed.filter((each) => !each.matches(".card"));
  const plain = view.cards?.combines
    ? !move.move.includes("*")
    : SELF_EVIDENT.includes(move.kind ?? "");
  return {
    elements: [...cards, ...buttons, ...having(root, "data-target", move.target)],
    clear: buttons.length > 0 || (cards.length > 0 && plain),
  };
}

/**
 * Marks the board's elements, and gives labels for the moves which that cannot show.
 * @param {HTMLElement} root
 * @param {Scene<any>} scene
 * @param {View} view
 * @param {Map<Tone, Mark>} marks
 */
export function drawMarks(root, scene, view, marks) {
  for (const element of root.querySelectorAll(".marked"))
    element.classList.remove("marked", ...Object.values(LOOKS));
  return [...marks].flatMap(([tone, mark]) => {
    const { elements, clear } = partsOf(root, scene, view, mark);
    for (const element of elements) element.classList.add("marked", LOOKS[tone]);
    return clear ? [] : h("b", { class: LOOKS[tone] }, moveLabel(mark.move, scene.state.game));
  });
}
