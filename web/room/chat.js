// Talk in a shared room: quick phrases, emoji and short lines, with mute.

import { button, checkbox, form, openDialog } from "../controls.js";
import { classes, fill, h, update } from "../dom.js";
import { t } from "../i18n.js";
import { randomKey } from "../random.js";
import { load, save } from "../storage.js";

/** @import { ChatLine, Room } from "../types.js" */

const LINE_LENGTH = 140;
const KEPT_LINES = 50;
const MOST_MUTED = 64;
const TICKER_LINES = 2;
const TICKER_MS = 5000;
const EMOJI = ["👍", "😀", "😂", "😮", "😢", "🤔", "👏", "🔥"];

/** @returns {Record<string, string>} */
function phrases() {
  return {
    hello: t("Hello!"),
    good_luck: t("Good luck!"),
    well_played: t("Well played!"),
    thanks: t("Thanks!"),
    oops: t("Oops!"),
    sorry: t("Sorry!"),
    hurry: t("Your move, please!"),
    one_moment: t("One moment…"),
    one_more: t("One more?"),
    good_game: t("Good game!"),
    bye: t("Bye!"),
  };
}

/** @param {{nickname: string | null, seat: number | null}} speaker */
function nameOf({ nickname, seat }) {
  return nickname || (seat ? t("Guest {n}", { n: seat }) : t("Guest"));
}

/** @param {ChatLine} line */
function lineOf(line) {
  const words = line.text ?? phrases()[line.phrase ?? ""];
  return h("p", {}, h("bdi", { class: "name" }, nameOf(line)), " ", h("bdi", {}, words));
}

/** @returns {{all: boolean, people: string[]}} */
function muted() {
  const { all, people } = load("muted", { all: false, people: [] });
  return { all: Boolean(all), people: Array.isArray(people) ? people : [] };
}

export class Chat {
  /** The latest lines, for a moment, over the table. */
  ticker = h("div", { class: "ticker", role: "log" });
  unread = false;
  /** @type {ChatLine[]} */ #lines = [];
  /** @type {HTMLDialogElement | undefined} */ #dialog;
  #person = "";
  #muted = muted();
  #log = h("div", { class: "chat-log", role: "log", tabindex: 0, "aria-label": t("Chat") });
  #status = h("p", { role: "status" });
  #input = h("input", {
    maxlength: LINE_LENGTH,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("Message"),
  });
  #speaking = h("fieldset", { class: "speaking" });
  #mutes = h("div", { class: "mutes", tabindex: -1 });

  /**
   * @param {import("./stay.js").Stay} stay
   * @param {() => void} onUnread called when `unread` may have changed
   */
  constructor(stay, onUnread) {
    this.stay = stay;
    this.onUnread = onUnread;
    const quick = (/** @type {string} */ label, /** @type {object} */ fields) =>
      button(label, () => this.#sayQuickly(fields), { look: "small" });
    const send = button(t("Send"), () => this.#sayTyped(), { icon: "send", look: "icon-only" });
    fill(
      this.#speaking,
      h(
        "div",
        { class: "emoji" },
        EMOJI.map((text) => quick(text, { text })),
      ),
      h(
        "div",
        { class: "phrases" },
        Object.entries(phrases()).map(([phrase, label]) => quick(label, { phrase })),
      ),
      form("entry", () => this.#sayTyped(), this.#input, send),
    );
  }

  /**
   * Catches up, on each connection.
   * @param {string} person the player, in this room
   */
  async joined(person) {
    this.#person = person;
    const [, { lines }] = await Promise.all([
      this.stay.ask("mute", this.#muted),
      this.stay.ask("chat"),
    ]);
    this.#lines = lines;
    this.#drawLog();
  }

  /** @param {ChatLine} line */
  hear(line) {
    this.#lines = [...this.#lines, line].slice(-KEPT_LINES);
    this.#drawLog();
    if (this.#dialog?.open) return;
    const shown = this.ticker.appendChild(lineOf(line));
    setTimeout(() => shown.remove(), TICKER_MS);
    if (this.ticker.children.length > TICKER_LINES) this.ticker.firstChild?.remove();
    this.unread ||= line.person !== this.#person;
    this.onUnread();
  }

  /** @param {Room} room */
  show(room) {
    const { can, seats, watchers } = room;
    const due = can.move && !can.back;
    this.#speaking.disabled = !can.say;
    this.#status.className = classes("chat-status", { due });
    fill(
      this.#status,
      due ? t("Your turn") : !can.say && t("Spectators can talk once the game is over."),
    );
    const everyone = [
      ...seats.map((each, i) => ({ ...each, seat: i + 1 })),
      ...watchers.map((each) => ({ ...each, seat: null })),
    ];
    const boxes = everyone.map(
      ({ person, ...speaker }) =>
        person && person !== this.#person && this.#muteBox(person, nameOf(speaker)),
    );
    const all = checkbox(t("Mute everyone"), this.#muted.all, (all) => this.#mute({ all }));
    update(this.#mutes, all, boxes);
  }

  open() {
    const muting = h("details", {}, h("summary", { class: "muted" }, t("Mute")), this.#mutes);
    this.#dialog = openDialog(t("Chat"), this.#status, this.#log, this.#speaking, muting);
    if (this.stay.snapshot) this.show(this.stay.snapshot.room);
    this.#drawLog();
    fill(this.ticker);
    this.unread = false;
    this.onUnread();
  }

  /**
   * @param {string} person
   * @param {string} name
   */
  #muteBox(person, name) {
    const box = checkbox(t("Mute {name}", { name }), this.#muted.people.includes(person), (on) => {
      const rest = this.#muted.people.filter((each) => each !== person);
      return this.#mute({ people: on ? [...rest, person].slice(-MOST_MUTED) : rest });
    });
    box.querySelector("input")?.setAttribute("data-key", person);
    return box;
  }

  /** @param {Partial<ReturnType<typeof muted>>} change */
  #mute(change) {
    save("muted", (this.#muted = { ...this.#muted, ...change }));
    return this.joined(this.#person);
  }

  #drawLog() {
    fill(this.#log, this.#lines.map(lineOf));
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {object} fields */
  #sayQuickly(fields) {
    this.#dialog?.close();
    return this.stay.ask("say", { ...fields, key: randomKey() });
  }

  async #sayTyped() {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    try {
      await this.stay.ask("say", { text, key: randomKey() });
    } catch (error) {
      this.#input.value ||= text;
      throw error;
    }
  }
}
