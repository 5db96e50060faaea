// The front page: each game is one click away.

import { catalogue, request, shared } from "../backend.js";
import { cardImage } from "../board/card.js";
import { markDrawing, signDrawing } from "../board/small.js";
import { attempt, button } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { offlineNote } from "../link.js";
import { ratingText } from "../player/rating.js";
import { optionsOf } from "../spec.js";
import { guideOffer } from "./guided.js";
import { openHowTo } from "./howto.js";
import { modesOf } from "./modes.js";
import { joinPanel, ownRooms, runningScore } from "./rooms.js";
import { chosenSpec, houseRules, keepRules, ruleChips, specWithOpen } from "./rules.js";
import { chosenSeat, levelControl, openSetup, start } from "./setup.js";
import { tableAmong } from "./tables.js";

/** @import { Child } from "../dom.js" */
/** @import { Game, ListedRoom, Rating } from "../types.js" */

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
      if (await start(game, "private", name)) keepRules(game, name);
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
 * @param {string} standing the rating and the running score; empty for a newcomer
 * @param {(mode: string) => void} setUp
 */
function gameCard(game, standing, setUp) {
  const spec = chosenSpec(game);
  const named = modesOf(game).some(({ name }) => name === spec);
  const rules = named ? [] : houseRules(game, spec);
  const seat = chosenSeat(game, optionsOf(spec));
  if (seat > 1) rules.push(t("Seat {n}", { n: seat }));
  const look = game.cards ? "quiet small" : "quiet icon-only";
  const play = button(t("Play now"), () => start(game, "private", spec), {
    look: game.cards ? "primary" : "",
    icon: game.cards ? "play" : undefined,
  });
  // There is little to watch unless the hands lie face up.
  const open = specWithOpen(game, optionsOf(spec), true);
  /** @type {(label: string, mode: string, icon: "friends" | "rules") => HTMLElement} */
  const setUpButton = (label, mode, icon) =>
    button(label, () => setUp(mode), { look, icon, key: `${game.name} ${mode}` });
  const ways = [
    shared && setUpButton(t("With friends"), "shared", "friends"),
    button(t("Watch bots"), () => start(game, "watch", open), { look, icon: "watch" }),
  ];
  const options = setUpButton(t("Options"), "private", "rules");
  const help = { look: "quiet icon-only help", icon: /** @type {const} */ ("help") };
  return h(
    "article",
    { class: `game ${game.cards ? "large" : "little"}`, "data-game": game.name },
    h("div", { class: "picture", "aria-hidden": "true" }, PICTURES[game.name]?.()),
    h("h2", {}, game.label),
    h("p", { class: "rating" }, standing || null),
    game.cards && h("p", { class: "blurb" }, blurb(game)),
    modeButtons(game),
    ruleChips(rules),
    !standing && guideOffer(game),
    h("div", { class: "go" }, play, !game.cards && options),
    game.cards && h("div", { class: "ways" }, ways, options),
    button(t("How to play"), () => openHowTo(game, spec), help),
  );
}

/** @type {import("../router.js").Page} */
export async function home(root, { signal }) {
  const offer = await catalogue();
  const level = h("div", { class: "level" });
  const games = h("div", { class: "games", tabindex: -1 });
  const resume = h("ul", { class: "resume" });
  const joining = shared && joinPanel(offer, signal);
  /** @type {Rating[]} */
  let ratings = [];
  /** @type {ListedRoom[]} */
  let rooms = [];

  /** @param {Game} game */
  function cardOf(game) {
    const rating = ratings.find((each) => each.game === game.name);
    const spec = chosenSpec(game);
    const table = tableAmong(rooms, spec, chosenSeat(game, optionsOf(spec)));
    const facts = [rating && ratingText(rating.points), table?.games && runningScore(table, offer)];
    const standing = facts.filter(Boolean).join(" · ");
    return gameCard(game, standing, (mode) => openSetup(game, offer.levels, mode, draw));
  }

  function draw() {
    const [large, little] = [true, false].map((cards) =>
      offer.games.filter((game) => game.cards === cards).map(cardOf),
    );
    fill(level, levelControl(offer.levels));
    keepingFocus(games, () => fill(games, large, joining, little));
  }

  async function showRatings() {
    ({ ratings } = await request("ratings", {}, { signal }));
    if (ratings.length) draw();
  }

  /** @param {ListedRoom[]} own */
  function showScores(own) {
    if ([...rooms, ...own].some(({ games }) => games)) {
      rooms = own;
      draw();
    }
  }

  draw();
  await Promise.race([
    Promise.all([attempt(() => ownRooms(resume, offer, signal, showScores)), attempt(showRatings)]),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  root.classList.add("home", "stack");
  fill(
    root,
    h("header", {}, h("h1", {}, t("Cards, with a coach at your shoulder")), level),
    resume,
    games,
    offlineNote(),
    h("p", { class: "muted" }, t("The bots never peek. Card faces by Adrian Kennard.")),
  );
}
