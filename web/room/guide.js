// The guide of a first game: a panel that explains each situation, and asks for a hint each turn.

import { attempt, button } from "../controls.js";
import { h, update } from "../dom.js";
import { endGuide, isGuided } from "../home/guided.js";
import { t } from "../i18n.js";
import { gameName } from "../spec.js";
import { COURSES } from "./lessons.js";

/** @import { Snapshot } from "../types.js" */

export class Guide {
  element = h("aside", { class: "guide", tabindex: -1, hidden: true });
  /** @type {Snapshot | undefined} */ #snapshot;
  #page = 0; // of the opening words
  #advised = 0; // the version for which a hint was last asked

  /** @param {() => Promise<unknown>} hint */
  constructor(hint) {
    this.hint = hint;
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const { room, state } = (this.#snapshot = snapshot);
    this.element.hidden = !(isGuided(room) && room.phase === "playing" && room.seat);
    if (this.element.hidden || !state) return;
    const course = COURSES[gameName(room.game)];
    const opening = !room.moved && course.opening(state)[this.#page];
    const next = { look: "small primary", key: "next" };
    update(
      this.element,
      h("p", { role: "status" }, opening || course.lesson(state)),
      button(t("End the guide"), () => this.#end(), { look: "quiet small", key: "end" }),
      opening && button(t("Got it"), () => this.#turnPage(), next),
    );
    const choosing = state.choices.some(({ kind }) => kind !== "done");
    if (opening || !choosing || this.#advised === room.version) return;
    this.#advised = room.version;
    attempt(this.hint);
  }

  #turnPage() {
    this.#page++;
    if (this.#snapshot) this.show(this.#snapshot);
  }

  #end() {
    endGuide();
    this.element.hidden = true;
  }
}
