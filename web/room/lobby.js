// A shared room's people: the invitation, the seats, and getting ready.

import { avatar } from "../board/seat.js";
import { attempt, button, checkbox, field, openDialog } from "../controls.js";
import { h, update } from "../dom.js";
import { houseRules, ruleChips } from "../home/rules.js";
import { t } from "../i18n.js";
import { nicknameInput } from "../player/nickname.js";
import { href } from "../router.js";
import { fullAddress, linkBox, qrCode } from "../sharing.js";
import { gameOf } from "../spec.js";
import { leaveSeat } from "./give-up.js";
import { openPerson, openSettings } from "./host.js";
import { seatedIn, teamOf } from "./players.js";
import { readiness } from "./ready.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Catalogue, Room } from "../types.js" */
/** @import { Stay } from "./stay.js" */

/** @param {Room} room */
function invitation({ id, code }) {
  const address = fullAddress(href(`room/${id}`));
  const codeLine = () =>
    h("p", { class: "code" }, t("Room code"), " ", h("b", {}, code?.replace(/\d{4}/, "$& ")));
  async function showQr() {
    qr.disabled = true;
    const picture = await qrCode(address).finally(() => (qr.disabled = false));
    openDialog(t("Scan to join"), picture, codeLine());
  }
  const qr = button(t("QR code"), showQr, { icon: "qr", look: "small" });
  return h(
    "div",
    { class: "invite" },
    codeLine(),
    linkBox(t("Send this link to friends"), address, qr),
  );
}

/**
 * Why one who has no seat cannot take one.
 * @param {Room} room
 */
export function noSeatText({ seat, full, phase }) {
  if (seat) return undefined;
  if (full) return t("Every seat is taken. You can watch.");
  return phase === "playing" ? t("You can take a seat when this game is over.") : undefined;
}

export class Lobby {
  #room;
  #nickname = nicknameInput();
  #nicknameField = field(t("Your nickname"), this.#nickname);
  #seats = h("div", { class: "stack", tabindex: -1 });
  #terms = h("div", { class: "stack", tabindex: -1 });
  #ready = h("footer", { tabindex: -1 });
  #listed;

  /**
   * @param {Stay} stay
   * @param {Room} room
   * @param {Catalogue} catalogue
   */
  constructor(stay, room, catalogue) {
    this.stay = stay;
    this.catalogue = catalogue;
    this.#room = room;
    this.#listed = checkbox(t("List among the open tables"), room.listed, (listed) =>
      stay.ask("configure", { listed }),
    );
    // The host has come to invite people, and the others to sit down.
    const own = [this.#nicknameField, this.#seats];
    const first = room.can.host ? [invitation(room), ...own] : [...own, invitation(room)];
    this.element = h(
      "div",
      { class: "lobby stack" },
      first,
      this.#listed,
      this.#terms,
      this.#ready,
    );
    this.#nickname.addEventListener("change", () => {
      if (this.#room.seat) attempt(() => this.#sit());
    });
    this.#nickname.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing && !this.#room.seat) attempt(() => this.#sit());
    });
  }

  /** @param {Room} room */
  show(room) {
    if (room.listed !== this.#room.listed)
      /** @type {HTMLInputElement} */ (this.#listed.firstChild).checked = room.listed;
    this.#room = room;
    const seated = seatedIn(room, this.catalogue);
    const noSeat = noSeatText(room);
    this.#nicknameField.hidden = !room.can.sit;
    this.#listed.hidden = !room.can.host;
    update(
      this.#seats,
      noSeat && h("p", { class: "full", role: "status" }, noSeat),
      h(
        "ol",
        { class: "seats" },
        seated.map((player, i) => this.#seatRow(player, i + 1)),
      ),
      room.watchers.length > 0 &&
        h(
          "ul",
          { class: "seats" },
          room.watchers.map((watcher) => this.#watcherRow(watcher)),
        ),
    );
    update(this.#terms, this.#termsOf(room));
    update(this.#ready, readiness(this.stay, room, seated));
  }

  /** @param {Room} room */
  #termsOf(room) {
    const game = gameOf(this.catalogue, room.game);
    const settings = () => openSettings(this.stay, this.#room, this.catalogue);
    const giveUp = () => leaveSeat(this.stay, this.#room);
    return [
      game && ruleChips(houseRules(game, room.game)),
      h(
        "p",
        { class: "muted" },
        t("Bots play in free seats, and for anyone who takes over {n} s.", {
          n: room.turn_seconds,
        }),
      ),
      h(
        "div",
        { class: "choice" },
        room.can.arrange &&
          button(t("Rules and timer"), settings, { icon: "rules", look: "small", key: "rules" }),
        room.seat && button(t("Give up the seat"), giveUp, { look: "quiet small", key: "go" }),
      ),
    ];
  }

  /**
   * @param {string} person
   * @param {string} name
   */
  #manage(person, name) {
    const open = () =>
      openPerson(this.stay, this.#room, seatedIn(this.#room, this.catalogue), { person, name });
    return button(t("Manage {name}", { name }), open, {
      icon: "more",
      look: "quiet icon-only",
      key: person,
    });
  }

  /**
   * @param {Player} player
   * @param {number} seat
   */
  #seatRow(player, seat) {
    const room = this.#room;
    const { person } = room.seats[seat - 1];
    const [own, team] = [seat === room.seat, teamOf(room, seat)];
    const notes = [
      own && t("your seat"),
      player.level && t("{level} bot", { level: player.level }),
      seat === room.host && t("host"),
      player.note,
    ];
    const look = { look: room.seat ? "small" : "small primary", key: `sit${seat}` };
    return h(
      "li",
      { class: !person && "free" },
      avatar(player, seat, team),
      h(
        "span",
        { class: "who" },
        h("bdi", { class: "name" }, player.name),
        h(
          "small",
          {},
          team && [
            h("span", { class: "team", "data-team": team }, t("Team {n}", { n: team })),
            " ",
          ],
          notes.filter(Boolean).join(" · "),
        ),
      ),
      player.total && h("span", { class: "total", title: t("Score") }, player.total),
      !person && room.can.sit && button(t("Sit here"), () => this.#sit(seat), look),
      person && (own ? room.can.arrange : room.can.host) && this.#manage(person, player.name),
    );
  }

  /** @param {{person: string, nickname: string}} watcher */
  #watcherRow({ person, nickname }) {
    const name = nickname || t("Guest");
    return h(
      "li",
      { class: "watcher" },
      h(
        "span",
        { class: "who" },
        h("bdi", { class: "name" }, name),
        h("small", {}, t("spectator")),
      ),
      this.#room.can.host && this.#manage(person, name),
    );
  }

  /** @param {number} [seat] */
  #sit(seat) {
    return this.stay.ask("sit", { seat, nickname: this.#nickname.value });
  }
}
