// Puzzles: an endgame in which one first move wins. This page chooses and deals one.

import { catalogue, request } from "../backend.js";
import { field, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { href, setAddress } from "../router.js";
import { gameName } from "../spec.js";
import { load, save } from "../storage.js";
import * as parts from "./parts.js";
import { gamePicker, withoutRules } from "./picker.js";
import { Attempt } from "./puzzle/attempt.js";
import { Stake, progressIn } from "./puzzle/progress.js";

/** @import { Game, Named } from "../types.js" */

const SEEDS = 1e6;
const OWN_LEVEL = "own";
const MOST_RATING = 3000;
const MOOT_RULES = [
  ...["players", "open", "order", "teams", "throw", "redeal", "lead"],
  ...["bidding", "allpass", "double", "show", "cap", "shuffle"].map((name) => `doudizhu:${name}`),
];

/** @typedef {{game: string, difficulty: string, theme: string}} Choice */

/**
 * What the address leaves out is as it was last, but a seed means one puzzle whatever the theme
 * and the rating were.
 * @param {URLSearchParams} query
 * @param {Game[]} games
 * @returns {Choice}
 */
function choiceOf(query, games) {
  const last = load("puzzle", /** @type {Partial<Choice>} */ ({}));
  const game = query.get("game") ?? String(last.game ?? games[0].name);
  const seeded = query.has("seed");
  const kept = String(last.difficulty ?? OWN_LEVEL);
  const usual = query.has("rating") ? OWN_LEVEL : seeded && kept === OWN_LEVEL ? "easy" : kept;
  const theme = seeded || query.has("game") ? "" : String(last.theme ?? "");
  return { game, difficulty: query.get("difficulty") ?? usual, theme: query.get("theme") ?? theme };
}

/**
 * The fields of the request, and of the address.
 * @param {Choice} choice
 * @param {URLSearchParams} query
 */
function wishOf({ game, difficulty, theme }, query) {
  const own = Math.min(Math.max(Math.round(progressIn(gameName(game)).points), 1), MOST_RATING);
  const level = difficulty === OWN_LEVEL ? { rating: query.get("rating") ?? own } : { difficulty };
  const seed = query.get("seed") ?? String(Math.floor(Math.random() * SEEDS));
  return { game, ...level, theme: theme || null, seed };
}

/**
 * @param {Game[]} games
 * @param {Named[]} themes
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => unknown} go
 */
function drawChoices(games, themes, { game, difficulty, theme }, go) {
  const levels = [
    { name: OWN_LEVEL, label: t("My level") },
    { name: "easy", label: t("Easy") },
    { name: "medium", label: t("Medium") },
    { name: "hard", label: t("Hard") },
  ];
  const options = [{ name: "", label: t("Any theme") }, ...themes].map(({ name, label }) =>
    h("option", { value: name, selected: name === theme }, label),
  );
  const menu = h("select", { onchange: ({ target }) => go({ theme: target.value }) }, options);
  const choose = (/** @type {string} */ spec) =>
    go({ game: spec, theme: gameName(spec) === gameName(game) ? theme : "" });
  return [
    gamePicker(games, game, choose),
    segments(t("Difficulty"), levels, difficulty, (name) => go({ difficulty: name })),
    field(t("Theme"), menu),
  ];
}

/** @param {string} game its name */
function totalsText(game) {
  const { solved, tried, best } = progressIn(game);
  return t("Solved cleanly: {solved} of {tried}. Best streak: {best}.", { solved, tried, best });
}

/** @type {import("../router.js").Page} */
export async function puzzle(root, { query, signal }) {
  const offered = (await catalogue()).games.filter(({ puzzles }) => puzzles);
  const games = withoutRules(offered, MOOT_RULES);
  if (signal.aborted) return;
  const choice = choiceOf(query, games);
  const wish = wishOf(choice, query);
  const name = gameName(choice.game);
  const themes = games.find((game) => game.name === name)?.themes ?? [];
  /** @param {Partial<Choice>} changes */
  const go = (changes) => {
    const { theme, ...others } = { ...choice, ...changes };
    location.hash = href("puzzle", { ...others, theme: theme || null });
  };
  const problem = new parts.Problem();
  const totals = h("p", { class: "muted study-note" }, totalsText(name));
  const choices = h(
    "section",
    { class: "panel study-section puzzle-choices" },
    problem.element,
    drawChoices(games, themes, choice, go),
    totals,
  );
  const stage = h(
    "div",
    { class: "study-board" },
    h("div", { class: "study-felt" }, parts.waitingSign(t("Dealing…"))),
  );
  const side = h("div", { class: "study-side" }, choices);
  const layout = h("div", { class: "study-layout together" }, stage, side);
  const heading = parts.heading(t("Puzzle {seed}", { seed: wish.seed }), parts.copyLinkButton());
  setAddress(href("puzzle", wish));
  fill(root, heading, layout);
  await problem.guard(async () => {
    const { points, deviation } = progressIn(name);
    const player = { points, deviation };
    const dealt = await request("puzzle", { ...wish, player }, { signal });
    const setting = {
      stake: new Stake(name, dealt.record, player, dealt.player),
      themes: themes.filter((each) => dealt.themes.includes(each.name)).map(({ label }) => label),
      next: () => go({}),
    };
    const attempt = new Attempt(dealt, setting, signal);
    attempt.element.addEventListener("progress", () => fill(totals, totalsText(name)));
    save("puzzle", choice);
    const rating = t("Rated {rating}", { rating: dealt.rating });
    heading.querySelector(".row")?.prepend(h("span", { class: "study-badge" }, rating));
    stage.replaceWith(attempt.replay.element);
    side.prepend(attempt.element);
    await attempt.restart();
  });
  if (!stage.isConnected) return;
  stage.remove();
  layout.classList.remove("together");
}
