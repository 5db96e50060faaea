// How to play Durak, under the rules in force.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { t } from "../i18n.js";

/** @import { Section } from "./howto.js" */
/** @import { Options } from "./rules.js" */

/** @param {Options} options */
function throwing({ order, teams, throw: who }) {
  const thrower = {
    all:
      teams === "on"
        ? t("The defender's opponents may throw in cards of any rank that lies on the table.")
        : t("The others may throw in cards of any rank that lies on the table."),
    neighbours: t(
      "The players beside the defender may throw in cards of any rank that lies on the table.",
    ),
    leader: t("Only the leader may throw in, with cards of any rank that lies on the table."),
  }[who];
  return [
    thrower,
    order === "free"
      ? t(
          "To throw in, just play the card, at any moment. The bout ends when all have said done; among friends, a short countdown says it for everyone.",
        )
      : t("Players throw in one after another, each until they say done."),
  ];
}

/** @param {Options} options */
function deal({ players, cards, open, redeal, lead }) {
  return [
    t("Players: {players}. Cards in the pack: {cards}.", { players, cards }),
    t("From low to high: {lowest} to 10, jack, queen, king, ace.", {
      lowest: { 24: 9, 36: 6, 52: 2 }[cards] ?? "",
    }),
    t(
      "The face-up card under the deck names the trump suit. A trump beats any card of another suit, and only a higher trump beats it.",
    ),
    t("Each player gets six cards, and whoever has the lowest trump leads."),
    redeal === "on" && t("If a hand has five cards of one suit, all is dealt again."),
    {
      against: t("The next deal is led against the durak."),
      after: t("The player after the durak leads the next deal."),
    }[lead],
    open === "on" && t("All cards lie face up, and the game is not rated."),
  ];
}

/** @param {Options} options */
function bout(options) {
  const { limit, first_limit } = options;
  return [
    t(
      "Lead a card, or several of one rank. The next player covers each with a higher card of its suit or with a trump, or takes them all.",
    ),
    ...throwing(options),
    t("The most attacking cards in a bout: {n}, and never more than the defender held.", {
      n: limit,
    }),
    Number(first_limit) < Number(limit) &&
      t("Until the first cards are discarded, the most is {n}.", { n: first_limit }),
    t(
      "If all is covered, it is discarded and the defender leads. A defender who takes loses the lead.",
    ),
    t("After each bout, hands are filled to six from the deck: the defender's last."),
  ];
}

function simpleBout() {
  return [
    t(
      "Lead one card. The other player covers it with a higher card of its suit or with a trump and leads next, or takes it.",
    ),
    t("After each bout, hands are filled to six from the deck: the defender's last."),
    t("After a take, only an empty hand draws. Once the deck is gone, the first empty hand wins."),
  ];
}

/** @param {Options} options */
function transfers({ transfer, show }) {
  if (transfer === "off") return [t("There are none: the defender must cover or take.")];
  return [
    t(
      "Until a card is covered, the defender may add one of the same rank, and so transfer the attack to the next player.",
    ),
    t("That player must hold enough cards to answer them all."),
    transfer === "later" && t("There are no transfers in the first bout."),
    show === "on" &&
      t("With the trump of that rank it is enough to show it, once a bout. It stays in your hand."),
  ];
}

/** @param {Options} options */
function ending({ draws, transfer, players }) {
  return [
    t("Once the deck is gone, whoever ends a bout with no cards is out."),
    draws === "on"
      ? t("If the last players go out in the same bout, it is a draw.")
      : t("If the last players go out in the same bout, its defender loses."),
    (transfer !== "off" || players !== "2") &&
      t("Thirty bouts in a row with no card drawn or discarded make a draw."),
    t("Sixes in a last attack that the durak takes are epaulettes. They change no score."),
  ];
}

/**
 * @param {Options} options
 * @returns {Section[]}
 */
export function durakRules(options) {
  const goal =
    options.teams === "on"
      ? t(
          "Partners sit in every other seat. The first team to get rid of all its cards wins. When a player is out, a partner takes their turns.",
        )
      : t("Get rid of your cards. The last player who holds any is the durak, the fool.");
  const controls = t(
    "Tap a card or drag it to the table. If it can be played in several ways, choose one with the buttons.",
  );
  /** @type {Section[]} */
  const play =
    options.simple === "on"
      ? [[t("A bout"), simpleBout()]]
      : [
          [t("A bout"), bout(options)],
          [t("Transferring"), transfers(options)],
          [t("The end"), ending(options)],
        ];
  return [
    [t("The aim"), [goal]],
    [t("Cards and trumps"), deal(options)],
    ...play,
    [t("On the screen"), [controls]],
  ];
}
