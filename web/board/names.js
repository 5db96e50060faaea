// Cards by their full names, as a screen reader says them.

import { t } from "../i18n.js";

/**
 * A rank as a sentence's subject, its object and its means, which differ in Russian.
 * @type {Record<string, () => string[]>}
 */
const RANKS = {
  2: () => [t("2"), t("the 2"), t("with the 2")],
  3: () => [t("3"), t("the 3"), t("with the 3")],
  4: () => [t("4"), t("the 4"), t("with the 4")],
  5: () => [t("5"), t("the 5"), t("with the 5")],
  6: () => [t("6"), t("the 6"), t("with the 6")],
  7: () => [t("7"), t("the 7"), t("with the 7")],
  8: () => [t("8"), t("the 8"), t("with the 8")],
  9: () => [t("9"), t("the 9"), t("with the 9")],
  10: () => [t("10"), t("the 10"), t("with the 10")],
  J: () => [t("jack"), t("the jack"), t("with the jack")],
  Q: () => [t("queen"), t("the queen"), t("with the queen")],
  K: () => [t("king"), t("the king"), t("with the king")],
  A: () => [t("ace"), t("the ace"), t("with the ace")],
  B: () => [t("black joker")],
  R: () => [t("red joker")],
};
const FORMS = { subject: 0, object: 1, means: 2 };

/** @type {Record<string, (rank: string) => string>} */
const SUITS = {
  S: (rank) => t("{rank} of spades", { rank }),
  H: (rank) => t("{rank} of hearts", { rank }),
  D: (rank) => t("{rank} of diamonds", { rank }),
  C: (rank) => t("{rank} of clubs", { rank }),
};

/**
 * @param {{rank: string, suit: string}} card
 * @param {keyof FORMS} [form]
 */
export function nameOf({ rank, suit }, form = "subject") {
  const name = RANKS[rank]?.()[FORMS[form]] ?? rank;
  return SUITS[suit]?.(name) ?? name;
}
