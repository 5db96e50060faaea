// The table's menu: the bots' speed and level, the ways out of a game, and the page's settings.

import { hasCode } from "../backend.js";
import { attempt, button, confirmThen, openDialog, segments } from "../controls.js";
import { fill, h, update } from "../dom.js";
import { openHowTo } from "../home/howto.js";
import { t } from "../i18n.js";
import { languageMenu } from "../language-menu.js";
import { soundSwitch } from "../sound.js";
import { gameOf } from "../spec.js";
import { save } from "../storage.js";
import { leaveSeat } from "./give-up.js";
import { paceControl } from "./pace.js";

/** @import { Catalogue, Game, Room } from "../types.js" */
/** @import { Stay } from "./stay.js" */

/**
 * A message about one deal. If that has ended meanwhile, a snapshot has shown so.
 * @param {Stay} stay
 * @param {"resign" | "again" | "skip"} action
 * @param {Room} room
 */
export async function askOfDeal(stay, action, { deal }) {
  try {
    await stay.ask(action, { deal });
  } catch (error) {
    if (!hasCode(error, "stale", "not_allowed")) throw error;
  }
}

export class Menu {
  /** @type {HTMLDialogElement | undefined} */ #dialog;
  #levelNote = h("p", { class: "muted", role: "status" });
  #actions = h("div", { class: "choice", tabindex: -1 });

  /**
   * @param {Stay} stay
   * @param {Catalogue} catalogue
   * @param {() => unknown} openSeats
   */
  constructor(stay, catalogue, openSeats) {
    this.openSeats = openSeats;
    this.stay = stay;
    this.catalogue = catalogue;
  }

  get #room() {
    return /** @type {Room} */ (this.stay.snapshot?.room);
  }

  get #game() {
    return /** @type {Game} */ (gameOf(this.catalogue, this.#room.game));
  }

  open() {
    const { mode, phase } = this.#room;
    /** @type {(label: string, open: () => unknown, icon: "help" | "friends") => HTMLElement} */
    const link = (label, open, icon) => {
      const go = () => {
        this.#dialog?.close();
        return open();
      };
      return button(label, go, { icon });
    };
    this.#dialog = openDialog(
      t("Menu"),
      h(
        "div",
        { class: "menu stack" },
        this.#room.can.adjust && this.#botControls(),
        this.#actions,
        h(
          "div",
          { class: "choice settings" },
          link(t("How to play"), () => this.explain(), "help"),
          mode === "shared" && phase !== "waiting" && link(t("Players"), this.openSeats, "friends"),
          soundSwitch(""),
          languageMenu(),
        ),
      ),
    );
    this.refresh();
  }

  explain() {
    openHowTo(this.#game, this.#room.game);
  }

  /** Keeps up with the game, which goes on behind the menu. */
  refresh() {
    if (!this.#dialog?.open) return;
    const { phase, seats } = this.#room;
    const waits = phase === "over" || seats.some(({ level, next_level }) => level !== next_level);
    fill(this.#levelNote, waits && t("The level holds from the next deal."));
    update(this.#actions, this.#waysOut());
  }

  #botControls() {
    const { pace, seats } = this.#room;
    /** @type {(name: "pace" | "level") => (value: string | number) => void} */
    const set = (name) => (value) => {
      save(name, value);
      attempt(() => this.stay.ask("configure", { [name]: value }));
    };
    const level = seats.find(({ person }) => !person)?.next_level ?? "";
    return [
      paceControl(pace, set("pace")),
      segments(t("Level of the bots"), this.catalogue.levels, level, set("level")),
      this.#levelNote,
    ];
  }

  #waysOut() {
    const { can, mode, phase, seat } = this.#room;
    const deals = phase === "playing" && (can.resign || mode === "watch");
    const leaves = mode === "shared" && seat !== null && !can.resign;
    return [
      deals && button(t("New deal"), () => this.#dealAgain(), { key: "deal" }),
      can.resign && button(t("Give up the game"), () => this.#resign(), { key: "resign" }),
      leaves &&
        button(t("Give up the seat"), () => leaveSeat(this.stay, this.#room), { key: "go" }),
    ];
  }

  #dealAgain() {
    const { can, moved } = this.#room;
    if (can.resign && (moved || this.#game.cards))
      return this.#forfeit("again", t("Give up this game for a new one?"), t("New deal"));
    this.#dialog?.close();
    return askOfDeal(this.stay, "again", this.#room);
  }

  #resign() {
    this.#forfeit("resign", t("Give up this game?"), t("Give up the game"));
  }

  /**
   * @param {"resign" | "again"} action
   * @param {string} question
   * @param {string} label
   */
  #forfeit(action, question, label) {
    const room = this.#room;
    const cost = room.rated
      ? t("It counts as a loss, in the score and in your rating.")
      : t("It counts as a loss in the score. This game is not rated.");
    this.#dialog?.close();
    confirmThen(question, cost, label, () => askOfDeal(this.stay, action, room));
  }
}
