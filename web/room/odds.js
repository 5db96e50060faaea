// The counter's lines about whole hands: bombs or trumps, what may beat a move, and the plan.

import { cardTile, moveTiles } from "../board/card.js";
import { woven } from "../board/words.js";
import { h } from "../dom.js";
import { decimal, percent } from "../figures.js";
import { t } from "../i18n.js";

/** @import { Child } from "../dom.js" */
/**
 * @typedef {Partial<import("../types.js").DoudizhuState>} State
 * @typedef {{groups: string[], spare: string[], turns: number}} Plan
 * @typedef {object} Counts the `counter` of a reply
 * @property {string[]} out
 * @property {boolean} weighed
 * @property {({bomb: number, rocket: number} | null)[] | null} bombs
 * @property {({mean: number, least: number, most: number} | null)[] | null} trumps
 * @property {Record<string, {chance: number, cheaply: number}>} beaten
 * @property {Plan | null} plan
 */

/** @param {string} move which names its seat if it is out of turn */
export function withoutSeat(move) {
  return move.replace(/^@\d /, "");
}

/**
 * A line for the trumps, or for bombs and for the rocket while that may be held.
 * @param {Counts} counts
 * @param {State} state
 * @param {(seat: number) => string} nameOf
 */
export function threatsOf({ bombs, trumps }, state, nameOf) {
  /** @type {(label: string, figures: (string | null)[]) => HTMLElement} */
  const line = (label, figures) => {
    const seats = figures.map(
      (figure, i) =>
        figure !== null &&
        state.hand_sizes?.[i] !== 0 &&
        h("span", { class: "counter-seat" }, h("span", {}, nameOf(i + 1)), h("b", {}, figure)),
    );
    return h("p", {}, h("span", { class: "muted" }, label), seats);
  };
  /** @type {(kind: "bomb" | "rocket") => (string | null)[]} */
  const chances = (kind) => (bombs ?? []).map((odds) => odds && percent(odds[kind]));
  const held = trumps?.map(
    (it) => it && (it.least === it.most ? String(it.least) : `≈${decimal(it.mean, 1)}`),
  );
  return [
    held && line(t("Trumps held"), held),
    bombs && line(t("Bomb chance"), chances("bomb")),
    bombs?.some((odds) => odds?.rocket) && line(t("Rocket chance"), chances("rocket")),
  ];
}

/**
 * @param {Counts} counts
 * @param {State} state
 * @param {string | null} move
 * @returns {Child[]}
 */
export function beatenOf({ beaten, trumps }, state, move) {
  const isMove = (/** @type {string} */ other) => withoutSeat(other) === withoutSeat(move ?? "");
  const [, odds] = Object.entries(beaten).find(([other]) => isMove(other)) ?? [];
  const choice = state.choices?.find((it) => isMove(it.move));
  if (!odds) {
    const offer = t("Pick cards to see if they can be beaten");
    return [Object.keys(beaten).length > 0 && h("span", { class: "muted" }, offer)];
  }
  const [chance, cheaply] = [percent(odds.chance), percent(odds.cheaply)];
  const cards = choice?.cards?.length
    ? h("span", { class: "counter-group" }, moveTiles(choice))
    : t("this");
  const rest = trumps
    ? t("without a trump {chance}", { chance: cheaply })
    : t("without a bomb {chance}", { chance: cheaply });
  return [
    h(
      "span",
      { class: "muted" },
      woven(t("Chance to beat {cards}", { cards: "{cards}" }), { cards }),
    ),
    h("b", {}, chance),
    odds.cheaply > 0 && cheaply !== chance && h("span", {}, rest),
  ];
}

/** @param {Plan | null} plan */
export function planOf(plan) {
  if (!plan) return null;
  const groups = plan.groups.map((move) =>
    h("span", { class: "counter-group" }, moveTiles({ move, text: move, cards: [...move] })),
  );
  const kept = { class: "counter-group spare", title: t("You need not play these") };
  return h(
    "p",
    { class: "counter-plan" },
    h("span", { class: "muted" }, t("Turns: {n}", { n: plan.turns })),
    groups,
    plan.spare.length > 0 && h("span", kept, "(", plan.spare.map(cardTile), ")"),
  );
}
