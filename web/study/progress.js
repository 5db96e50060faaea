// Across a player's games: accuracy over time, the mistakes that recur, and luck.

import { catalogue } from "../backend.js";
import { button, segments } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { decimal, percent, signed } from "../figures.js";
import { labelled, language, t } from "../i18n.js";
import { href } from "../router.js";
import { gameName } from "../spec.js";
import { Graph } from "./graph.js";
import { recentGames } from "./history.js";
import * as parts from "./parts.js";
import { reviewAddress } from "./past.js";
import { digestOf, keptDigest, reviewOf } from "./reviews.js";
import { count, luckBars } from "./summary.js";
import { markName } from "./verdicts.js";

/** @import { Game } from "../types.js" */
/** @import { Entry } from "./history.js" */
/** @import { Digest, Luck } from "./reviews.js" */
/** @typedef {Entry & {record: string, seat: number, scores: number[], points: number[]}} Own */
/** @typedef {Own & {digest: Digest}} Judged */

const MOST_GAMES = 50;
const LATEST = 5; // games, whose accuracy is set beside that of all

/** @param {number[]} figures */
const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);

/** @param {number} time */
function dayOf(time) {
  return new Date(time).toLocaleDateString(language(), { month: "short", day: "numeric" });
}

/**
 * Not a game whose cards were known beforehand, nor a deal that was thrown in.
 * @param {Entry} game
 * @returns {game is Own}
 */
function counts({ seat, scores, given }) {
  return Boolean(seat && scores && !given && parts.outcomeOf(scores, seat) !== "void");
}

/** @param {Judged[]} judged newest first */
function accuracySection(judged) {
  const games = judged.filter(({ digest }) => digest.accuracy !== null).reverse();
  if (!games.length) return null;
  const figures = games.map(({ digest }) => digest.accuracy ?? 0);
  const points = games.map(({ time }, at) => {
    const accuracy = t("accuracy {share}", { share: percent(figures[at]) });
    return { at, share: figures[at], label: labelled(parts.whenOf(time), accuracy), mark: null };
  });
  const open = (/** @type {number} */ at) => (location.hash = reviewAddress("review", games[at]));
  const mean = (/** @type {number[]} */ some) => percent(sum(some) / some.length);
  const marks = sum(games.map(({ digest }) => digest.mistakes.length)) / games.length;
  const ends = [games[0], games[games.length - 1]].map(({ time }) =>
    h("span", {}, new Date(time).toLocaleDateString(language(), { dateStyle: "medium" })),
  );
  return parts.section(
    t("Accuracy over time"),
    h(
      "dl",
      { class: "study-counts" },
      count("best", t("Mean accuracy"), mean(figures)),
      games.length > LATEST &&
        count(
          "best",
          t("In the last {count} games", { count: LATEST }),
          mean(figures.slice(-LATEST)),
        ),
      count("", t("Mistakes a game"), decimal(marks)),
    ),
    games.length > 1 && new Graph(t("Accuracy"), points, open).element,
    games.length > 1 && h("p", { class: "graph-ends" }, ends),
  );
}

/**
 * The names of the kinds of mistake, as far as reviews in the page's language have given them.
 * @param {{digest?: Digest}[]} games
 */
function kindNames(games) {
  const all = games.flatMap(({ digest }) => (digest?.lang === language() ? digest.mistakes : []));
  return new Map(all.map(({ kind, name }) => [kind, name]));
}

/** @param {Judged[]} judged */
function mistakeSection(judged) {
  const names = kindNames(judged);
  const all = judged.flatMap((game) => game.digest.mistakes.map((each) => ({ ...each, game })));
  const groups = [...new Set(all.map(({ kind }) => kind))]
    .map((kind) => all.filter((each) => each.kind === kind))
    .sort((one, other) => other.length - one.length);
  const items = groups.map((group) => {
    const label = names.get(group[0].kind) ?? group[0].name;
    const links = group.map(({ game, ply, mark }) =>
      h(
        "a",
        { href: `${reviewAddress("review", game, ply - 1)}&retry` },
        h("span", { class: `study-badge ${mark}` }, markName(mark)),
        h("span", { class: "muted" }, dayOf(game.time)),
        t("Try it again"),
      ),
    );
    const look = { "--part": group.length / groups[0].length };
    const title = h("summary", look, h("span", {}, label), h("b", {}, group.length));
    return h("details", { class: "mistake-kind" }, title, links);
  });
  const none = h("p", { class: "muted" }, t("The reviews have found no mistakes."));
  return parts.section(t("Mistakes that recur"), items.length ? items : none);
}

/** @param {Judged[]} judged */
function luckSection(judged) {
  const all = judged.flatMap(({ digest }) => digest.luck ?? []);
  const total = (/** @type {keyof Luck} */ part) => sum(all.map((luck) => luck[part]));
  const luck = {
    par: total("par"),
    result: total("result"),
    deal: total("deal"),
    play: total("play"),
    rest: total("rest"),
  };
  const note = t(
    "Wins: {wins} of {games}, with a draw as a half. With average cards and the best " +
      "moves you would expect {par}. The difference, in wins:",
    { wins: decimal(luck.result), games: all.length, par: decimal(luck.par) },
  );
  const bars = luckBars(luck, (part) => signed(part, 1));
  return (
    all.length > 0 && parts.section(t("Luck and play"), h("p", { class: "study-note" }, note), bars)
  );
}

/**
 * @param {Judged[]} judged
 * @param {Game} kind
 */
function gameTable(judged, kind) {
  const heads = [t("Game"), t("Accuracy"), t("Win chance from the deal")];
  const rows = judged.map((game) => {
    const { accuracy, luck } = game.digest;
    const link = h(
      "a",
      { href: reviewAddress("review", game) },
      parts.resultBadge(game, game.seat, kind),
      h("span", {}, dayOf(game.time)),
    );
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, link),
      h("td", {}, accuracy === null ? "–" : percent(accuracy)),
      h("td", {}, luck ? `${signed(100 * luck.deal)}%` : "–"),
    );
  });
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  const table = h("table", { class: "progress-games" }, h("thead", {}, head), h("tbody", {}, rows));
  return parts.section(t("Game by game"), table);
}

class Progress {
  element = h("div", { class: "progress" });
  status = h("div", { class: "progress-status", tabindex: -1 });
  problem = new parts.Problem();
  reviewing = false;

  /**
   * @param {Own[]} games newest first
   * @param {Game} kind
   * @param {AbortSignal} signal
   */
  constructor(games, kind, signal) {
    this.games = games.map((game) => ({ ...game, digest: keptDigest(game) }));
    this.kind = kind;
    this.signal = signal;
  }

  draw() {
    const judged = /** @type {Judged[]} */ (this.games.filter(({ digest }) => digest));
    const sections = judged.length
      ? [
          accuracySection(judged),
          mistakeSection(judged),
          luckSection(judged),
          gameTable(judged, this.kind),
        ]
      : [];
    fill(this.element, sections);
    this.drawStatus();
  }

  drawStatus() {
    const [all, done] = [this.games.length, this.games.filter(({ digest }) => digest).length];
    const text = t("Games reviewed: {done} of {all}", { done, all });
    const stop = () => {
      this.reviewing = false;
      this.drawStatus();
    };
    const look = { look: "small primary", key: "review" };
    const control = this.reviewing
      ? button(t("Stop"), stop, { ...look, look: "small" })
      : done < all && button(t("Review the rest"), () => void this.reviewAll(), look);
    const sign = this.reviewing ? parts.waitingSign(text) : h("p", { class: "muted" }, text);
    keepingFocus(this.status, () => fill(this.status, sign, control));
  }

  /** Those that have no digest, and those whose mistakes have no names in this language. */
  async reviewAll() {
    const wanted = () => this.reviewing && !this.signal.aborted;
    this.reviewing = true;
    this.drawStatus();
    // A game that cannot be reviewed says so, and must not keep the older ones out.
    for (const game of this.games) {
      const names = kindNames(this.games);
      if (!wanted() || game.digest?.mistakes.every(({ kind }) => names.has(kind))) continue;
      const review = await reviewOf(game, wanted).catch((error) =>
        this.problem.guard(() => Promise.reject(error)),
      );
      if (review) game.digest = digestOf(game, review);
      this.draw();
    }
    this.reviewing = false;
    this.drawStatus();
  }
}

/** @type {import("../router.js").Page} */
export async function progress(root, { query, signal }) {
  const [offer, recent] = await Promise.all([catalogue(), recentGames(signal)]);
  const own = /** @type {Own[]} */ (recent.filter(counts));
  const gamesOf = (/** @type {Game} */ kind) =>
    own.filter(({ game }) => gameName(game) === kind.name);
  const kinds = offer.games.filter((kind) => gamesOf(kind).length);
  const kind = kinds.find(({ name }) => name === query.get("game")) ?? kinds[0];
  const title = parts.heading(t("Your progress"));
  if (!kind) {
    const note = h(
      "p",
      {},
      t("Finish a game, and its accuracy, mistakes and luck are shown here."),
    );
    const play = parts.linkButton(t("Play a game"), href(""), "primary");
    return fill(root, title, h("div", { class: "panel stack study-empty" }, note, play));
  }
  const page = new Progress(gamesOf(kind).slice(0, MOST_GAMES), kind, signal);
  const choose = (/** @type {string} */ game) => location.replace(href("progress", { game }));
  const picker = kinds.length > 1 && segments(t("Game"), kinds, kind.name, choose);
  fill(
    root,
    title,
    h("div", { class: "study-side" }, picker, page.status, page.problem.element, page.element),
  );
  page.draw();
  await page.reviewAll();
}
