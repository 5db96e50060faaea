// Durak in a few lines, under the rules in force.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { t } from "../i18n.js";

/** @import { Options } from "./rules.js" */

/** @param {Options} options */
function durakThrowing({ order, teams, throw: who = "all" }) {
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
function durakBout(options) {
  const { transfer = "off", show } = options;
  return [
    t(
      "Lead a card, or several of one rank. The next player covers each with a higher card of its suit or with a trump, or takes them all.",
    ),
    ...durakThrowing(options),
    transfer !== "off" &&
      t(
        "Until a card is covered, the defender may add one of the same rank, and so transfer the attack to the next player.",
      ),
    transfer === "later" && t("There are no transfers in the first bout."),
    show === "on" &&
      t("With the trump of that rank it is enough to show it, once a bout. It stays in your hand."),
    t(
      "If all is covered, it is discarded and the defender leads. A defender who takes loses the lead.",
    ),
  ];
}

/** @param {Options} options */
export function durakRules(options) {
  const { teams, simple, draws, redeal, lead = "trump" } = options;
  return [
    teams === "on"
      ? t(
          "Partners sit in every other seat. The first team to get rid of all its cards wins. When a player is out, a partner takes their turns.",
        )
      : t("Get rid of your cards. The last player who holds any is the durak, the fool."),
    ...(simple === "on"
      ? [
          t(
            "Lead one card. The other player covers it with a higher card of its suit or with a trump and leads next, or takes it.",
          ),
        ]
      : durakBout(options)),
    t("After each bout, hands are filled to six from the deck. Its face-up card names the trump."),
    simple === "on" &&
      t(
        "After a take, only an empty hand draws. Once the deck is gone, the first empty hand wins.",
      ),
    draws === "off" && t("If the last players go out in the same bout, its defender loses."),
    redeal === "on" && t("If a hand has five cards of one suit, all is dealt again."),
    {
      against: t("The next deal is led against the durak."),
      after: t("The player after the durak leads the next deal."),
    }[lead],
    t(
      "Tap a card or drag it to the table. If it can be played in several ways, choose one with the buttons.",
    ),
  ];
}
