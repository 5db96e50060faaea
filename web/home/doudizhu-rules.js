// How to play Dou Dizhu, under the house rules in force.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { t } from "../i18n.js";

/** @typedef {Record<string, string>} Options */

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

/** @param {Options} options */
function moves({ duel, ban, kickers, wild }) {
  return [
    t(
      "From low to high: {lowest} to 10, J, Q, K, A, 2, the black joker, the red joker. Suits do not count.",
      { lowest: duel === "on" ? 5 : 3 },
    ),
    t(
      "Lead a solo, a pair, a trio (alone, or with a solo or a pair), a chain of five solos, three pairs or two trios or more, or a four with two solos or pairs. Chains stop at the ace.",
    ),
    kickers === "any" &&
      t(
        "Any cards may go with a trio or a four. Fours in a row, with the same extras for each, are a shuttle, which is no bomb.",
      ),
    ban && t("Some of these combinations are banned here: see the list below."),
    t(
      "Beat the last move with a higher one of the same kind and length, or pass. A bomb (four of a rank) and the rocket (both jokers) beat the rest, and double the stake.",
    ),
    wild === "on" &&
      t(
        "Once there is a landlord, one rank is drawn to be wild. Its gold cards stand for any rank but a joker; on their own they are what they show. A bomb with wilds loses to any natural bomb, and four wilds lose only to the rocket.",
      ),
  ];
}

/** @param {Options} options */
function points({ double = "off", show, spring, cap = "0" }) {
  return [
    double !== "off" &&
      t(
        "Before the first lead, each player may double. Each peasant settles with the landlord alone, and both their factors count.",
      ),
    double === "super" && t("A super double counts four times."),
    double === "redouble" && t("The landlord may only redouble, against those who have doubled."),
    show === "on" &&
      t("Before his first lead, the landlord may show his hand to all. That doubles the stake."),
    spring !== "off" &&
      t(
        "A spring doubles the stake: the landlord wins and nobody else has played, or loses after just one move.",
      ),
    Number(cap) > 0 && t("A peasant wins or loses at most {n}.", { n: cap }),
  ];
}

/** @param {Options} options */
export function doudizhuRules(options) {
  return [
    choosing(options),
    options.allpass === "first" && t("If everyone passes, the first to speak is landlord."),
    goal(options),
    options.shuffle === "clumped" &&
      t("The pack is hardly shuffled, so equal ranks stay together and bombs are common."),
    ...moves(options),
    ...points(options),
    t("Tap cards or sweep across them, then press Play or drag them to the table."),
  ].flatMap((line) => line || []);
}
