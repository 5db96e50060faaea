// Choosing a game and its house rules.

import { request } from "../backend.js";
import { attempt, button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { rulesControl } from "../home/rules.js";
import { t } from "../i18n.js";
import { gameName, optionsOf, ruleTexts, specOf } from "../spec.js";
import { Problem } from "./parts.js";

/** @import { Game } from "../types.js" */

/**
 * @param {Game[]} games
 * @param {string[]} names of house rules that make no sense on a page: in any game, or in one, as
 *   "doudizhu:show"
 */
export function withoutRules(games, names) {
  return games.map((game) => ({
    ...game,
    options: game.options.filter(
      ({ name }) => !names.includes(name) && !names.includes(`${game.name}:${name}`),
    ),
  }));
}

/**
 * @param {Game} game
 * @param {string} spec
 * @param {(spec: string) => unknown} onChoose
 */
function openRules(game, spec, onChoose) {
  let options = optionsOf(spec);
  const problem = new Problem();
  const controls = rulesControl(game, options, (chosen) => (options = chosen));
  const apply = async () => {
    const chosen = specOf(game, options);
    await request("pack", { game: chosen }); // refuses rules that clash
    dialog.close();
    await onChoose(chosen);
  };
  const dialog = openDialog(
    t("House rules"),
    controls,
    problem.element,
    button(t("Apply"), () => problem.guard(apply), { look: "primary" }),
  );
}

/**
 * @param {Game[]} games
 * @param {string} spec the one that is chosen
 * @param {(spec: string) => unknown} onChoose
 */
export function gamePicker(games, spec, onChoose) {
  const game = games.find(({ name }) => name === gameName(spec));
  const options = games.map((each) =>
    h("option", { value: each.name, selected: each === game }, each.label),
  );
  const menu = h(
    "select",
    {
      "aria-label": t("Game"),

      onchange: ({ target }) => attempt(() => onChoose(target.value)),
    },
    options,
  );
  const rules =
    game?.options.length &&
    button(t("House rules"), () => openRules(game, spec, onChoose), { icon: "rules" });
  const unusual = game ? ruleTexts(game, spec).join(" · ") : "";
  return h(
    "div",
    { class: "study-picker" },
    menu,
    rules || null,
    unusual ? h("p", { class: "muted study-note" }, unusual) : null,
  );
}
