// The host's dialogs: the room's settings, and what to do with one person.

import { button, confirmThen, field, form, openDialog, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { chosenSpec, rulesForm, specWithOpen } from "../home/rules.js";
import { timerControls } from "../home/setup.js";
import { t } from "../i18n.js";
import { gameName, optionsOf } from "../spec.js";
import { paceControl } from "./pace.js";
import { teamOf } from "./players.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Catalogue, Room } from "../types.js" */
/** @import { Stay } from "./stay.js" */

/**
 * @param {Stay} stay
 * @param {Room} room
 * @param {Catalogue} catalogue
 */
export function openSettings(stay, room, { games, levels }) {
  const { turn_seconds, throw_seconds, pace, seats } = room;
  const terms = { turn_seconds, throw_seconds, pace, level: seats[0].level };
  const timers = timerControls(terms);
  const holder = h("div", { class: "stack" });
  const options = games.map(({ name, label }) =>
    h("option", { value: name, selected: name === gameName(room.game) }, label),
  );
  /** @type {HTMLSelectElement} */
  const menu = h("select", { onchange: () => (rules = showRules()) }, options);

  function showRules() {
    const game = games[menu.selectedIndex];
    const usual = specWithOpen(game, optionsOf(chosenSpec(game)), false);
    const spec = game.name === gameName(room.game) ? room.game : usual;
    const shown = rulesForm(game, spec, timers.fit);
    fill(holder, shown.elements);
    return shown;
  }

  async function apply() {
    await stay.ask("configure", { ...terms, game: rules.spec() });
    dialog.close();
  }

  let rules = showRules();
  const level = segments(
    t("Level of the bots"),
    levels,
    terms.level,
    (name) => (terms.level = name),
  );
  const speed = paceControl(pace, (ms) => (terms.pace = ms));
  const footer = h("footer", {}, h("button", { class: "button primary" }, t("Apply")));
  const dialog = openDialog(
    t("Rules and timer"),
    form(
      "setup stack",
      apply,
      field(t("Game"), menu),
      level,
      speed,
      timers.elements,
      holder,
      footer,
    ),
  );
}

/**
 * @param {Stay} stay
 * @param {Room} room
 * @param {Player[]} seated
 * @param {{person: string, name: string}} who a seated person or a spectator
 */
export function openPerson(stay, room, seated, { person, name }) {
  const seat = room.seats.findIndex((each) => each.person === person) + 1;
  /** @type {(action: string, fields?: object) => () => Promise<void>} */
  const doing = (action, fields) => () =>
    stay.ask(action, { person, ...fields }).then(() => dialog.close());
  const places = seated.map((player, i) => {
    const team = teamOf(room, i + 1);
    const label = [
      t("Swap with {name}", { name: player.name }),
      team && t("Team {n}", { n: team }),
    ];
    return (
      i + 1 !== seat && button(label.filter(Boolean).join(" · "), doing("place", { seat: i + 1 }))
    );
  });
  const midGame =
    seat && room.phase === "playing"
      ? ` ${t("A bot will finish their game, and you can gain no rating in it.")}`
      : "";
  const free = () =>
    confirmThen(
      t("Free the seat?"),
      t("{name} stays as a spectator.", { name }) + midGame,
      t("Free the seat"),
      doing("unseat"),
    );
  const remove = () =>
    confirmThen(
      t("Remove from the room?"),
      t("{name} will not be able to come back.", { name }) + midGame,
      t("Remove"),
      doing("remove"),
    );
  const other = seat !== room.seat;
  const dialog = openDialog(
    name,
    h(
      "div",
      { class: "powers" },
      seat > 0 && room.can.arrange ? places : [],
      other && seat > 0 && button(t("Make host"), doing("host")),
      other && seat > 0 && button(t("Free the seat"), free),
      other && button(t("Remove from the room"), remove),
    ),
  );
}
