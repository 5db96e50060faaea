// The front page: each game is one click away.

import { catalogue, request, shared } from "../backend.js";
import { cardImage } from "../board/card.js";
import { markDrawing, signDrawing } from "../board/small.js";
import { attempt, button } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { ratingText } from "../player/rating.js";
import { optionsOf, specOf } from "../spec.js";
import { openHowTo } from "./howto.js";
import { modesOf } from "./modes.js";
import { joinPanel, ownRooms } from "./rooms.js";
import { chosenSpec, houseRules, keepRules, ruleChips } from "./rules.js";
import { levelControl, openSetup, start } from "./setup.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, Rating } from "../types.js" */

const PATIENCE_MS = 1500; // for the player's rooms and ratings, which move the buttons

/** @param {string[]} cards */
function fan(cards) {
  const middle = (cards.length - 1) / 2;
  return cards.map((card, i) => h("span", { "--place": i - middle }, cardImage(card)));
}

/** @type {Record<string, () => Child[]>} */
const PICTURES = {
  durak: () => fan(["6S", "10C", "JD", "QH", "AH"]),
  doudizhu: () => fan(["R", "B", "2S", "AD", "KC"]),
  tictactoe: () => [..."XOX"].map(markDrawing),
  connect4: () => [..."XOOX"].map((mark) => h("span", { class: `disc ${mark}` })),
  nim: () => Array.from({ length: 4 }, () => h("span", { class: "match" })),
  rps: () => ["rock", "paper", "scissors"].map(signDrawing),
};

/** @param {Game} game */
function blurb({ name }) {
  return {
    durak: t("Attack, defend, and do not be the last with cards. For two to six."),
    doudizhu: t("One landlord against two peasants. Chains, planes, bombs."),
  }[name];
}

/**
 * A button for each named way of playing. It deals at once, and its rules are kept.
 * @param {Game} game
 */
function modeButtons(game) {
  const buttons = modesOf(game).map(({ name, label }) => {
    const deal = async () => {
      if (await start(game, "private", { game: name })) keepRules(game, name);
    };
    const mode = button(label, deal, { look: "small" });
    mode.setAttribute("aria-current", String(name === chosenSpec(game)));
    return mode;
  });
  const group = { class: "modes", role: "group", "aria-label": t("Mode") };
  return buttons.length > 0 && h("div", group, buttons);
}

/**
 * @param {Game} game
 * @param {(mode: string) => void} setUp
 */
function gameCard(game, setUp) {
  const named = modesOf(game).some(({ name }) => name === chosenSpec(game));
  const rules = named ? [] : houseRules(game, chosenSpec(game));
  const look = game.cards ? "quiet small" : "quiet icon-only";
  const play = button(t("Play now"), () => start(game, "private"), {
    look: game.cards ? "primary" : "",
    icon: game.cards ? "play" : undefined,
  });
  // There is little to watch unless the hands lie face up.
  const open = specOf(game, { ...optionsOf(chosenSpec(game)), open: "on" });
  const ways = [
    shared && button(t("With friends"), () => setUp("shared"), { look, icon: "friends" }),
    button(t("Watch bots"), () => start(game, "watch", { game: open }), { look, icon: "watch" }),
  ];
  const options = button(t("Options"), () => setUp("private"), { look, icon: "rules" });
  const help = { look: "quiet icon-only help", icon: /** @type {const} */ ("help") };
  return h(
    "article",
    { class: `game ${game.cards ? "large" : "little"}`, "data-game": game.name },
    h("div", { class: "picture", "aria-hidden": "true" }, PICTURES[game.name]?.()),
    h("h2", {}, game.label),
    h("p", { class: "rating" }),
    game.cards && h("p", { class: "blurb" }, blurb(game)),
    modeButtons(game),
    ruleChips(rules),
    h("div", { class: "go" }, play, !game.cards && options),
    game.cards && h("div", { class: "ways" }, ways, options),
    button(t("How to play"), () => openHowTo(game, chosenSpec(game)), help),
  );
}

/**
 * @param {HTMLElement[]} cards
 * @param {AbortSignal} signal
 */
async function showRatings(cards, signal) {
  /** @type {{ratings: Rating[]}} */
  const { ratings } = await request("ratings", {}, { signal });
  for (const { game, points } of ratings) {
    const card = cards.find(({ dataset }) => dataset.game === game);
    card?.querySelector(".rating")?.append(ratingText(points));
  }
}

/** @type {import("../router.js").Page} */
export async function home(root, { signal }) {
  const offer = await catalogue();
  const level = h("div", { class: "level" }, levelControl(offer.levels));
  const cards = offer.games.map((game) =>
    gameCard(game, (mode) => {
      const dialog = openSetup(game, offer.levels, mode);
      dialog.addEventListener("close", () => fill(level, levelControl(offer.levels)));
    }),
  );
  const resume = h("ul", { class: "resume" });
  await Promise.race([
    Promise.all([
      attempt(() => ownRooms(resume, offer, signal)),
      attempt(() => showRatings(cards, signal)),
    ]),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  const [large, little] = ["large", "little"].map((size) =>
    cards.filter(({ classList }) => classList.contains(size)),
  );
  root.classList.add("home", "stack");
  fill(
    root,
    h("header", {}, h("h1", {}, t("Cards, with a coach at your shoulder")), level),
    resume,
    h("div", { class: "games" }, large, shared && joinPanel(offer, signal), little),
    h("p", { class: "muted" }, t("The bots never peek. Card faces by Adrian Kennard.")),
  );
}
