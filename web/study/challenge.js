// The page that a challenge's link opens. It shows no cards, and no move of the sender's.

import { catalogue, request } from "../backend.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { houseRules } from "../home/rules.js";
import { t } from "../i18n.js";
import { href } from "../router.js";
import { gameOf } from "../spec.js";
import { keepChallenge, unpack } from "./challenges.js";
import { recentGames } from "./history.js";
import { linkButton, resultBadge } from "./parts.js";
import { dealOf } from "./past.js";
import { playFrom } from "./play-on.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, State } from "../types.js" */

/** @type {(label: string, value: Child) => Node} */
const fact = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/** @type {import("../router.js").Page} */
export async function challenge(root, { rest, signal }) {
  const sent = await unpack(rest);
  const { record, seat, level, name } = sent;
  const offer = await catalogue();
  /** @type {State} */
  const last = await request("state", { record, seat, recent: 0 });
  const deal = (await request("rewind", { record, ply: 0 })).record;
  const game = /** @type {Game} */ (gameOf(offer, last.game));
  const played = (await recentGames(signal)).some(
    (past) => past.seat && past.scores && dealOf(past.record) === dealOf(deal),
  );
  const play = () => {
    keepChallenge(sent);
    return playFrom(deal, seat, level);
  };
  if (played) keepChallenge(sent);
  const rules = houseRules(game, last.game);
  const facts = h(
    "dl",
    { class: "challenge-facts" },
    fact(t("Game"), [game.label, ...rules].join(" · ")),
    fact(t("Your seat"), seat),
    fact(t("Level of the bots"), offer.levels.find((each) => each.name === level)?.label ?? level),
    last.scores && fact(t("The result to beat"), resultBadge(last, seat, game)),
  );
  const panel = h(
    "section",
    { class: "panel stack study-narrow" },
    h("h1", {}, name ? t("{name} challenges you", { name }) : t("A friend challenges you")),
    h("p", {}, t("Play the same cards, and then compare your games.")),
    facts,
    h(
      "p",
      { class: "muted study-note" },
      t("You see only your own cards, and so do the bots. The game is not rated."),
    ),
    played && linkButton(t("Compare the games"), href("deal", { record: deal, seat }), "primary"),
    button(t("Play this deal"), play, { look: played ? "" : "primary", icon: "play" }),
  );
  fill(root, panel);
}
