// A shared room between games: its link, its seats, and the button that deals.

import { request } from "../backend.js";
import { avatar } from "../board/seat.js";
import { attempt, button, field, toast } from "../controls.js";
import { h, update } from "../dom.js";
import { t } from "../i18n.js";
import { href } from "../router.js";
import { load, save } from "../storage.js";
import { forgetRoom, noteRoom } from "./known.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Room } from "../types.js" */

const NICKNAME_LENGTH = 24;
const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;

export function nicknameInput() {
  const input = h("input", { maxlength: NICKNAME_LENGTH, autocomplete: "nickname", dir: "auto" });
  input.value = load("nickname", "");
  input.addEventListener("input", () => save("nickname", input.value));
  return input;
}

function invitation() {
  const link = h("input", { readonly: true, value: location.href });
  link.addEventListener("focus", () => link.select());
  async function copy() {
    link.select();
    // A page on the local network is no secure context, and so has no navigator.clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
    else document.execCommand("copy");
    toast(t("The link is copied"));
  }
  const copier = button(t("Copy"), copy, { icon: "link" });
  const warning =
    LOOPBACK.test(location.hostname) &&
    h(
      "p",
      { class: "muted" },
      t("It opens only on this computer. For others, use the address from kibitz serve --lan."),
    );
  return h(
    "div",
    { class: "invitation" },
    field(t("Send this link to friends"), link),
    copier,
    warning,
  );
}

export class Lobby {
  /** @type {Room | undefined} */ #room;
  #nickname = nicknameInput();
  #nicknameField = field(t("Your nickname"), this.#nickname);
  #seats = h("div", { class: "stack", tabindex: -1 });
  element = h("div", { class: "lobby stack" }, invitation(), this.#nicknameField, this.#seats);

  constructor() {
    this.#nickname.addEventListener("change", () => {
      if (this.#room?.seat) attempt(() => this.#sit());
    });
    this.#nickname.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing && !this.#room?.seat) attempt(() => this.#sit());
    });
  }

  /**
   * @param {Room} room
   * @param {Player[]} players
   */
  show(room, players) {
    this.#room = room;
    this.#nicknameField.hidden = !room.can.sit;
    const rows = players.map((player, i) => this.#row(room, player, i + 1));
    const facts = [
      t("Bots play in free seats, and for anyone who takes over {n} s.", { n: room.turn_seconds }),
      room.spectators > 0 && ` ${t("Watching: {n}", { n: room.spectators })}`,
    ];
    const start = () => request("start");
    const buttons = [
      room.can.start && button(t("Start the game"), start, { look: "primary", key: "start" }),
      room.seat &&
        button(t("Give up the seat"), () => this.#leave(room), { look: "quiet", key: "go" }),
    ];
    const parts = [
      h("ol", { class: "seats" }, rows),
      h("p", { class: "muted" }, facts),
      ...buttons,
    ];
    update(this.#seats, parts);
  }

  /**
   * @param {Room} room
   * @param {Player} player
   * @param {number} seat
   */
  #row(room, player, seat) {
    const free = room.seats[seat - 1].nickname === null;
    const note = seat === room.seat ? t("your seat") : free ? t("bot") : player.note;
    const look = { look: room.seat ? "small" : "small primary", key: `sit${seat}` };
    return h(
      "li",
      { class: free && "free" },
      avatar(player, seat),
      h("span", { class: "who" }, h("bdi", { class: "name" }, player.name), h("small", {}, note)),
      free && room.can.sit && button(t("Sit here"), () => this.#sit(seat), look),
    );
  }

  /** @param {number} [seat] */
  async #sit(seat) {
    if (!this.#room) return;
    const { id } = this.#room;
    const { token } = await request("sit", { seat, nickname: this.#nickname.value });
    noteRoom({ id, token });
  }

  /** @param {Room} room */
  async #leave({ id }) {
    await request("leave", { forget: true });
    forgetRoom(id);
    location.hash = href("");
  }
}
