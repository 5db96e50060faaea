// Past games, and the running score in each kind of game.

import { catalogue, request, shared } from "../backend.js";
import { button, confirmThen } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { signed } from "../figures.js";
import { commaList, t } from "../i18n.js";
import { ratingChangeText, ratingText } from "../player/rating.js";
import { href } from "../router.js";
import { gameName } from "../spec.js";
import {
  eraseAll,
  eraseGame,
  exportAll,
  keepOpened,
  serverGame,
  serverPages,
  withOwnGames,
} from "./history.js";
import { openRecordButton } from "./opening.js";
import { heading, linkButton, outcomeBadge, outcomeOf, whenOf } from "./parts.js";
import { downloadRecord, reviewAddress } from "./past.js";

/** @import { Game, Rating } from "../types.js" */
/** @import { Entry } from "./history.js" */

const PAGE = 30;
const FORM = 12; // the latest results, drawn as dots

/**
 * Whoever gave a game up has lost it.
 * @param {Entry} entry
 */
function resultOf({ seat, scores, points, rating }) {
  if (seat && scores && points)
    return { outcome: outcomeOf(scores, seat), points: points[seat - 1] };
  return { outcome: rating && rating.after < rating.before ? "loss" : "void", points: 0 };
}

/**
 * @param {Game} kind
 * @param {Entry[]} games newest first
 * @param {Rating[]} ratings
 */
function scoreCard(kind, games, ratings) {
  const results = games
    .filter(({ game, given }) => gameName(game) === kind.name && !given)
    .map(resultOf)
    .filter(({ outcome }) => outcome !== "void");
  const rating = ratings.find(({ game }) => game === kind.name);
  if (!results.length && !rating) return null;
  /** @type {(outcome: string, label: string) => Node} */
  const count = (outcome, label) => {
    const number = results.filter((result) => result.outcome === outcome).length;
    return h("div", { class: number ? outcome : "" }, h("dt", {}, label), h("dd", {}, number));
  };
  const total = results.reduce((sum, { points }) => sum + points, 0);
  const dots = results.slice(0, FORM).map(({ outcome }) => h("i", { class: outcome }));
  return h(
    "section",
    { class: "panel study-section", "aria-label": kind.label },
    h("header", {}, h("h2", {}, kind.label), h("span", { class: "past-form" }, dots.reverse())),
    rating && h("p", { class: "rating" }, ratingText(rating.points)),
    h(
      "dl",
      { class: "study-counts" },
      count("win", t("Wins")),
      count("draw", t("Draws")),
      count("loss", t("Losses")),
      kind.stakes && h("div", {}, h("dt", {}, t("Points")), h("dd", {}, signed(total))),
    ),
    linkButton(t("Accuracy, mistakes and luck"), href("progress", { game: kind.name })),
  );
}

/** @param {Entry} past */
function badgeOf({ seat, scores, opened }) {
  if (seat && scores) return outcomeBadge(outcomeOf(scores, seat));
  const label = opened ? t("Opened") : seat ? t("Given up") : t("Watched");
  return h("span", { class: "study-badge" }, label);
}

/**
 * @param {Entry} past
 * @param {Game | undefined} kind
 * @param {() => void} onDelete
 */
function gameRow(past, kind, onDelete) {
  const { id, record, game, seat, names, points, time, rating } = past;
  const others = commaList(names.filter((_, i) => i + 1 !== seat));
  const stake = seat && points && kind?.stakes ? ` ${signed(points[seat - 1])}` : "";
  const look = "quiet icon-only";
  const address = record
    ? reviewAddress(seat ? "review" : "replay", { record, seat, names })
    : href(`past/${id}`);
  const save = async () =>
    downloadRecord(record ?? (await serverGame(Number(id))).record, seat, { names, time });
  return h(
    "li",
    {},
    h(
      "a",
      { href: address },
      badgeOf(past),
      h("b", {}, kind?.label ?? game, stake),
      h("span", { class: "past-names" }, others),
      h(
        "span",
        { class: "past-time" },
        whenOf(time),
        rating && h("span", {}, ratingChangeText(rating)),
      ),
    ),
    button(t("Download the record"), save, {
      icon: "download",
      look,
    }),
    button(t("Delete"), onDelete, { icon: "bin", look, key: String(id) }),
  );
}

/**
 * @param {string} question
 * @param {() => Promise<void>} erase
 */
function confirmDeleting(question, erase) {
  const consequence = t(
    "What is deleted no longer counts in the score, and cannot be brought back.",
  );
  confirmThen(question, consequence, t("Delete"), erase);
}

function emptyNote() {
  return h(
    "div",
    { class: "panel stack study-empty" },
    h(
      "p",
      {},
      shared
        ? t("Each game that you finish is kept here, to review and replay.")
        : t("Each game that you finish is kept here, in this browser, to review and replay."),
    ),
    linkButton(t("Play a game"), href(""), "primary"),
  );
}

/** @type {import("../router.js").Page} */
export async function games(root, { signal }) {
  const kinds = (await catalogue()).games;
  const { ratings } = await request("ratings");
  const body = h("div", { class: "stack", tabindex: -1 });
  /** @type {Entry[]} */
  let served = [];
  let shown = PAGE;
  const redraw = () => keepingFocus(body, draw);
  const showMore = () => {
    shown += PAGE;
    redraw();
  };
  const deleteOne = (/** @type {Entry} */ past) =>
    confirmDeleting(t("Delete this game?"), async () => {
      await eraseGame(past);
      served = served.filter((each) => each !== past);
      redraw();
    });
  const deleteAll = () =>
    confirmDeleting(t("Delete all past games?"), async () => {
      await eraseAll();
      served = [];
      redraw();
    });
  function draw() {
    const { games: all, unreadable } = withOwnGames(served);
    const rows = all.slice(0, shown).map((past) => {
      const kind = kinds.find(({ name }) => name === gameName(past.game));
      return gameRow(past, kind, () => deleteOne(past));
    });
    const damaged = t("Saved games that cannot be read, and are left as they are: {count}", {
      count: unreadable,
    });
    fill(
      body,
      unreadable > 0 && h("p", { class: "study-problem" }, damaged),
      h(
        "div",
        { class: "past-scores" },
        kinds.map((kind) => scoreCard(kind, all, ratings)),
      ),
      all.length ? h("ol", { class: "panel past-list" }, rows) : emptyNote(),
      h(
        "div",
        { class: "row" },
        all.length > shown && button(t("Show more"), showMore, { key: "more" }),
        all.length > 0 && button(t("Export all"), exportAll, { icon: "download", look: "small" }),
        all.length > 1 && button(t("Delete all"), deleteAll, { look: "quiet small" }),
      ),
    );
  }
  const open = openRecordButton(keepOpened);
  fill(root, heading(t("Past games"), open), body);
  addEventListener("storage", redraw, { signal });
  for await (const page of serverPages(false, signal)) {
    served.push(...page);
    redraw();
  }
  if (!body.hasChildNodes()) draw();
}

/**
 * Leads to the review of one of the server's games.
 * @type {import("../router.js").Page}
 */
export async function pastGame(_, { rest, signal }) {
  const game = await serverGame(Number(rest));
  if (!signal.aborted) location.replace(reviewAddress("review", game));
}
