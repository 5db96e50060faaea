// Advice for a game that is played elsewhere: starting one, or going on with the one that is kept.

import { catalogue, request } from "../backend.js";
import { button, confirmThen } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { href } from "../router.js";
import { gameName } from "../spec.js";
import { Following } from "./follow/following.js";
import { hasChangedElsewhere, keepSitting, loadSitting, replyTo } from "./follow/sitting.js";
import { openRecordButton } from "./opening.js";
import * as parts from "./parts.js";
import { gamePicker, withoutRules } from "./picker.js";

/** @import { Sitting } from "./follow/sitting.js" */
/** @typedef {{root: HTMLElement, games: import("../types.js").Game[], signal: AbortSignal}} Page */

/**
 * @param {Page} page
 * @param {Sitting} sitting
 */
async function resume(page, sitting) {
  const pack = await request("pack", { game: sitting.game });
  const following = new Following(sitting, pack, page.signal);
  const standing = await following.fetch(sitting);
  if (page.signal.aborted) return;
  following.draw(page.root, () => {
    keepSitting(null);
    drawStart(page, sitting.game);
  });
  following.show(standing);
}

/**
 * @param {Page} page
 * @param {string} game the spec that is chosen
 * @param {parts.Problem} [problem]
 */
function drawStart(page, game, problem = new parts.Problem()) {
  const { root, games } = page;
  /** @param {Omit<Sitting, "id" | "legacy">} start */
  const begin = async (start) => {
    const sitting = { id: `follow-${Date.now()}`, legacy: 0, ...start };
    await replyTo(sitting); // what is refused must not be kept
    keepSitting(sitting);
    return sitting;
  };
  /** @type {import("./opening.js").Destination} */
  const goOn = async (from, seat) => {
    const { game } = await request("state", { record: from, recent: 0 });
    await begin({ game, from, seat, lines: [] });
    return href("follow");
  };
  const start = (/** @type {string[]} */ lines) => {
    const go = () => problem.guard(async () => resume(page, await begin({ game, lines })));
    if (hasChangedElsewhere() || !loadSitting()) return go();
    const warning = t("The game that could not be opened will be lost.");
    return confirmThen(t("Follow another game?"), warning, t("New game"), go);
  };
  const cards = games.find(({ name }) => name === gameName(game))?.cards;
  const form = h(
    "div",
    { class: "panel stack" },
    h(
      "p",
      {},
      t(
        "Playing with real cards, or in another app? Tap in your hand and each move as " +
          "it happens, and get advice on your turns.",
      ),
    ),
    h(
      "p",
      { class: "muted" },
      t("You are player 1, and the others are numbered in the order of play."),
    ),
    gamePicker(games, game, (spec) => drawStart(page, spec)),
    problem.element,
    h(
      "div",
      { class: "row" },
      button(t("Start from the deal"), () => start([]), { look: "primary" }),
      cards && button(t("The game is under way"), () => start(["midway"])),
    ),
  );
  fill(
    root,
    h(
      "div",
      { class: "study-narrow" },
      parts.heading(t("Follow a game"), openRecordButton(goOn)),
      form,
    ),
  );
}

/** @type {import("../router.js").Page} */
export async function follow(root, { signal }) {
  // A followed game is a single deal, and always in free order.
  const games = withoutRules((await catalogue()).games, ["open", "order", "lead"]);
  let showing = new AbortController();
  const open = async () => {
    showing.abort();
    showing = new AbortController();
    const page = { root, games, signal: showing.signal };
    const sitting = loadSitting();
    const problem = new parts.Problem();
    if (sitting) await problem.guard(() => resume(page, sitting));
    if (!page.signal.aborted && (!sitting || problem.element.hasChildNodes()))
      drawStart(page, games[0].name, problem);
  };
  signal.addEventListener("abort", () => showing.abort());
  addEventListener("storage", () => hasChangedElsewhere() && open(), { signal });
  if (!signal.aborted) await open();
}
