// Past games, and the running score in each kind of game.

import { catalogue } from "../backend.js";
import { button, openDialog } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { language, t } from "../i18n.js";
import { href } from "../router.js";
import { gameName } from "../spec.js";
import { openRecordButton } from "./opening.js";
import { heading, linkButton, outcomeBadge, outcomeOf } from "./parts.js";
import { deleteGames, downloadRecord, pastGames } from "./past.js";

/** @import { Game } from "../types.js" */
/** @import { PastGame } from "./past.js" */

const PAGE = 30;
const FORM = 12; // the latest results, drawn as dots

/** @param {number} points */
function signed(points) {
  return points.toLocaleString(language(), { signDisplay: "exceptZero" });
}

/**
 * @param {Game} kind
 * @param {PastGame[]} games newest first
 */
function scoreCard(kind, games) {
  const results = games
    .flatMap(({ game, seat, scores, points }) =>
      seat && gameName(game) === kind.name
        ? { outcome: outcomeOf(scores, seat), points: points[seat - 1] }
        : [],
    )
    .filter(({ outcome }) => outcome !== "void");
  if (!results.length) return null;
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
    h(
      "dl",
      { class: "study-counts" },
      count("win", t("Wins")),
      count("draw", t("Draws")),
      count("loss", t("Losses")),
      kind.stakes && h("div", {}, h("dt", {}, t("Points")), h("dd", {}, signed(total))),
    ),
  );
}

/**
 * @param {PastGame} past
 * @param {Game | undefined} kind
 * @param {() => void} onDelete
 */
function gameRow({ id, record, game, seat, names, scores, points, time }, kind, onDelete) {
  const when = new Date(time).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const others = names.filter((_, i) => i + 1 !== seat).join(", ");
  const stake = seat && kind?.stakes ? ` ${signed(points[seat - 1])}` : "";
  const look = "quiet icon-only";
  return h(
    "li",
    {},
    h(
      "a",
      { href: href(seat ? "review" : "replay", { record, seat }) },
      seat
        ? outcomeBadge(outcomeOf(scores, seat))
        : h("span", { class: "study-badge" }, t("Watched")),
      h("b", {}, kind?.label ?? game, stake),
      h("span", { class: "past-names" }, others),
      h("span", { class: "past-time" }, when),
    ),
    button(t("Download the record"), () => downloadRecord(record, seat), {
      icon: "download",
      look,
    }),
    button(t("Delete"), onDelete, { icon: "bin", look, key: id }),
  );
}

/**
 * @param {PastGame[]} doomed
 * @param {() => void} then
 */
function confirmDeleting(doomed, then) {
  const agree = () => {
    deleteGames(doomed);
    dialog.close();
    then();
  };
  const dialog = openDialog(
    doomed.length > 1 ? t("Delete all past games?") : t("Delete this game?"),
    h("p", {}, t("What is deleted no longer counts in the score, and cannot be brought back.")),
    button(t("Delete"), agree, { look: "primary" }),
  );
}

function emptyNote() {
  return h(
    "div",
    { class: "panel stack study-empty" },
    h("p", {}, t("Each game that you finish is kept here, in this browser, to review and replay.")),
    linkButton(t("Play a game"), href(""), "primary"),
  );
}

/** @type {import("../router.js").Page} */
export async function games(root, { signal }) {
  const kinds = (await catalogue()).games;
  const body = h("div", { class: "stack", tabindex: -1 });
  let shown = PAGE;
  const redraw = () => keepingFocus(body, draw);
  const showMore = () => {
    shown += PAGE;
    redraw();
  };
  function draw() {
    const { games: all, unreadable } = pastGames();
    const rows = all.slice(0, shown).map((past) => {
      const kind = kinds.find(({ name }) => name === gameName(past.game));
      return gameRow(past, kind, () => confirmDeleting([past], redraw));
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
        kinds.map((kind) => scoreCard(kind, all)),
      ),
      all.length ? h("ol", { class: "panel past-list" }, rows) : emptyNote(),
      h(
        "div",
        { class: "row" },
        all.length > shown && button(t("Show more"), showMore, { key: "more" }),
        all.length > 1 &&
          button(t("Delete all"), () => confirmDeleting(all, redraw), { look: "quiet small" }),
      ),
    );
  }
  const open = openRecordButton((record, seat) => href("review", { record, seat }));
  fill(root, heading(t("Past games"), open), body);
  draw();
  addEventListener("storage", redraw, { signal });
}
