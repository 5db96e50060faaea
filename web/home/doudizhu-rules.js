// How to play Dou Dizhu, under the house rules in force.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { cardTile } from "../board/card.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";

/** @import { Section } from "./howto.js" */
/** @import { Options } from "./rules.js" */

/** @param {Options} options */
function choosing({ duel, bidding }) {
  if (duel === "on")
    return t(
      "Two play, without the 3s and 4s; nine cards lie aside, unseen. The first to speak calls or passes. His call can be robbed, back and forth, up to four times. The last to call or rob is landlord. The stake is 2, and 1 more for each rob.",
    );
  if (bidding === "off") return t("Seat 1 is landlord, with no bidding.");
  if (bidding === "rob")
    return t(
      "Call to be landlord, or rob the call from another player. Each rob doubles the stake, and the last to call or rob is landlord.",
    );
  return bidding === "once"
    ? t("Each player bids once, from 1 to 3, or passes. The highest bidder is landlord.")
    : t("Bid from 1 to 3, or pass. The highest bidder is landlord.");
}

/** @param {Options} options */
function goal({ duel }) {
  return duel === "on"
    ? t(
        "The landlord takes the three cards of the kitty, and must play all his cards. The peasant has a handicap: he wins with one card left, and one more for each rob.",
      )
    : t(
        "The landlord takes the three cards of the kitty and plays against two peasants. The first empty hand wins for its side.",
      );
}

/** @param {string[]} banned */
function combinations(banned) {
  const kinds = [
    [t("Solo"), "8"],
    [t("Pair"), "88"],
    [t("Trio"), "888"],
    [t("Trio with a solo"), "8885", "trio-solo"],
    [t("Trio with a pair"), "88855", "trio-pair"],
    [t("Chain of five or more"), "56789"],
    [t("Three or more pairs in a row"), "667788"],
    [t("Plane: trios in a row"), "888999"],
    [t("Plane with solos"), "8889995J", "trio-solo"],
    [t("Plane with pairs"), "88899955JJ", "trio-pair"],
    [t("Four with two solos"), "88885J", "four-solos"],
    [t("Four with two pairs"), "888855JJ", "four-pairs"],
    [t("Bomb"), "8888"],
    [t("Rocket"), "BR"],
  ];
  const rows = kinds.map(([name, cards, ban]) =>
    h(
      "li",
      {},
      name,
      ban && banned.includes(ban)
        ? h("i", {}, t("banned here"))
        : h("span", {}, [...cards].map(cardTile)),
    ),
  );
  return h("ul", { class: "combinations" }, rows);
}

/** @param {Options} options */
function moves({ duel, ban, kickers, wild }) {
  return [
    t(
      "From low to high: {lowest} to 10, J, Q, K, A, 2, the black joker, the red joker. Suits do not count.",
      { lowest: duel === "on" ? 5 : 3 },
    ),
    t("The landlord leads, with any of these. Chains and planes stop at the ace."),
    combinations(ban.split("+")),
    kickers === "any" &&
      t(
        "Any cards may go with a trio or a four. Fours in a row, with the same extras for each, are a shuttle, which is no bomb.",
      ),
    t(
      "Beat the last move with a higher one of the same kind and length, or pass. A bomb (four of a rank) and the rocket (both jokers) beat the rest, and double the stake.",
    ),
    t("When the others have passed, whoever played last leads again."),
    wild === "on" &&
      t(
        "Once there is a landlord, one rank is drawn to be wild. Its gold cards stand for any rank but a joker; on their own they are what they show. A bomb with wilds loses to any natural bomb, and four wilds lose only to the rocket.",
      ),
  ];
}

/** @param {Options} options */
function points({ double, show, spring, cap, bidding, duel }) {
  const isBid = duel !== "on" && (bidding === "on" || bidding === "once");
  return [
    duel !== "on" && (isBid ? t("The stake is the winning bid.") : t("The stake starts at 1.")),
    t("A peasant who loses pays the stake to the landlord, and one who wins gets it from him."),
    double !== "off" &&
      t(
        "Before the first lead, each player may double. Each peasant settles with the landlord alone, and both their factors count.",
      ),
    double === "super" && t("A super double counts four times."),
    double === "redouble" && t("The landlord may only redouble, against those who have doubled."),
    show === "on" &&
      t("Before his first lead, the landlord may show his hand to all. That doubles the stake."),
    spring === "on"
      ? t(
          "A spring doubles the stake: the landlord wins and nobody else has played, or loses after just one move.",
        )
      : t("A spring, where one side hardly gets to play, does not double the stake here."),
    Number(cap) > 0 && t("A peasant wins or loses at most {n}.", { n: cap }),
  ];
}

/** @param {Options} options */
function allPass({ allpass, bidding }) {
  if (bidding === "off") return [];
  return [
    t("With each deal, the next player speaks first."),
    allpass === "first"
      ? t("If everyone passes, the first to speak is landlord.")
      : t("If everyone passes, the cards are dealt again."),
  ];
}

/**
 * @param {Options} options
 * @returns {Section[]}
 */
export function doudizhuRules(options) {
  const pack = [
    options.shuffle === "clumped" &&
      t("The pack is hardly shuffled, so equal ranks stay together and bombs are common."),
    options.open === "on" && t("All cards lie face up, and the game is not rated."),
  ];
  const controls = t("Tap cards or sweep across them, then press Play or drag them to the table.");
  return [
    [t("The aim"), [goal(options), ...pack]],
    [t("Who is landlord"), [choosing(options), ...allPass(options)]],
    [t("Playing cards"), moves(options)],
    [t("Scoring"), points(options)],
    [t("On the screen"), [controls]],
  ];
}
