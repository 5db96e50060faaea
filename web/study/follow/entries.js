// What the player checks against the real table: the hand, and the list of what was entered.

import { cardTile, withTiles } from "../../board/card.js";
import { button, openDialog } from "../../controls.js";
import { classes, fill, h } from "../../dom.js";
import { labelled, t } from "../../i18n.js";

/** @import { CardState } from "../../types.js" */
/** @import { Followed } from "./sitting.js" */

/**
 * @param {CardState} state
 * @param {number} seat
 * @param {string[]} names
 */
export function drawHand({ hand, hand_sizes }, seat, names) {
  const others = hand_sizes.flatMap((size, i) => (i + 1 === seat ? [] : labelled(names[i], size)));
  return [
    h(
      "header",
      {},
      h("b", {}, t("Your hand: {count}", { count: hand_sizes[seat - 1] })),
      h("span", { class: "muted study-note" }, others.join(" · ")),
    ),
    h("div", { class: "follow-cards" }, hand?.map(cardTile)),
  ];
}

/** @typedef {(command: "mend" | "insert" | "drop", number: number) => unknown} OnChange */

export class EntryList {
  #list = h("ol", { class: "follow-entries", reversed: true });
  element = h(
    "section",
    { class: "panel study-section" },
    h(
      "header",
      {},
      h("h2", {}, t("What you entered")),
      h("span", { class: "muted study-note" }, t("Tap an entry to change it")),
    ),
    this.#list,
  );

  /** @param {OnChange} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * The latest comes first.
   * @param {Followed} now
   */
  show({ entries, waiting }) {
    const made = entries.length - waiting;
    const rows = entries.map(({ text }, i) => {
      const onclick = () => this.#offer(i + 1, text, i <= made);
      return h(
        "li",
        { class: classes("", { waiting: i >= made, misfit: i === made }) },
        h(
          "button",
          { type: "button", onclick },
          h("span", { class: "muted" }, i + 1),
          h("span", {}, withTiles(text || "—")),
        ),
      );
    });
    this.element.hidden = !rows.length;
    fill(this.#list, rows.reverse());
  }

  /**
   * @param {number} number
   * @param {string} text
   * @param {boolean} reached whether the game gets as far as this entry
   */
  #offer(number, text, reached) {
    /** @type {(label: string, command: Parameters<OnChange>[0], look?: string) => Node} */
    const choice = (label, command, look) =>
      button(label, () => (dialog.close(), this.onChange(command, number)), { look });
    const dialog = openDialog(
      t("Entry {number}", { number }),
      h("p", {}, withTiles(text)),
      reached && choice(t("Change it"), "mend", "primary"),
      reached && choice(t("Add one before it"), "insert"),
      choice(t("Remove it"), "drop"),
    );
  }
}
