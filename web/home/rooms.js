// The rooms on the front page: the player's own, and the ways into other people's.

import { hasCode, request } from "../backend.js";
import { button, field, form } from "../controls.js";
import { fill, h, update } from "../dom.js";
import { scoreText } from "../figures.js";
import { commaList, t } from "../i18n.js";
import { askToGiveUp } from "../room/give-up.js";
import { href } from "../router.js";
import { gameOf } from "../spec.js";
import { houseRules } from "./rules.js";

/** @import { Catalogue, ListedRoom } from "../types.js" */

const MOST_RESUMABLE = 3;
const REFRESH_MS = 10000;

/**
 * The player's total, and then the others'.
 * @param {ListedRoom} room
 * @param {Catalogue} offer
 */
export function runningScore({ game, totals, seat }, offer) {
  const own = Number(seat) - 1;
  const figures = [totals[own], ...totals.filter((_, i) => i !== own)];
  const stakes = Boolean(gameOf(offer, game)?.stakes);
  return t("Score {score}", { score: figures.map((n) => scoreText(n, stakes)).join(" : ") });
}

/**
 * Fills `list` with the rooms that the player can go back to.
 * @param {HTMLElement} list
 * @param {Catalogue} offer
 * @param {AbortSignal} signal
 * @param {(rooms: ListedRoom[]) => void} onRooms gets all of them, whenever the list is filled
 */
export async function ownRooms(list, offer, signal, onRooms) {
  /** @type {{rooms: ListedRoom[]}} */
  const { rooms } = await request("rooms", {}, { signal });
  const open = rooms.filter(({ mode, phase }) => mode === "shared" || phase === "playing");
  onRooms(rooms);
  const items = open.map((room) => {
    const company = room.mode === "shared" ? t("With friends") : t("Against bots");
    const facts = room.games ? `${company} · ${runningScore(room, offer)}` : company;
    const label = [h("b", {}, gameOf(offer, room.game)?.label), h("small", {}, facts)];
    const giveUp = () =>
      askToGiveUp({ ...room, id: room.room }, () => ownRooms(list, offer, signal, onRooms));
    return h(
      "li",
      {},
      h("a", { href: href(`room/${room.room}`) }, t("Continue"), label),
      button(t("Give up the seat"), giveUp, { look: "quiet icon-only", icon: "close" }),
    );
  });
  const more = button(t("Show more"), () => fill(list, items), { look: "quiet small" });
  fill(list, items.slice(0, MOST_RESUMABLE), items.length > MOST_RESUMABLE && h("li", {}, more));
}

/**
 * @param {ListedRoom} room
 * @param {Catalogue} offer
 */
function openTable({ room, game: spec, phase, nicknames }, offer) {
  const game = gameOf(offer, spec);
  const people = nicknames.flatMap((name, i) =>
    name === null ? [] : name || t("Guest {n}", { n: i + 1 }),
  );
  const facts = [phase === "playing" && t("playing now"), ...(game ? houseRules(game, spec) : [])];
  return h(
    "li",
    {},
    h(
      "a",
      { href: href(`room/${room}`) },
      h("b", {}, game?.label),
      h("span", {}, `${people.length}/${nicknames.length}`),
      h("bdi", {}, commaList(people)),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
  );
}

function codeForm() {
  const code = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    placeholder: "0000 0000",
  });
  async function find() {
    const { room } = await request("find", { code: code.value });
    location.hash = href(`room/${room}`);
  }
  const submit = h("button", { class: "button" }, t("Join"));
  return form("entry", find, field(t("A friend's room code"), code), submit);
}

/**
 * @param {Catalogue} offer
 * @param {AbortSignal} signal
 */
export function joinPanel(offer, signal) {
  const list = h("ul", { class: "tables" });
  async function refresh() {
    try {
      /** @type {{rooms: ListedRoom[]}} */
      const { rooms } = await request("tables", {}, { signal });
      const none =
        !rooms.length &&
        h("li", { class: "muted" }, t("None just now. A host can list a room here."));
      update(
        list,
        rooms.map((room) => openTable(room, offer)),
        none,
      );
    } catch (error) {
      if (!hasCode(error, "busy")) throw error;
    }
    setTimeout(refresh, REFRESH_MS);
  }
  refresh();
  const tables = h(
    "section",
    { "aria-label": t("Open tables") },
    h("h2", {}, t("Open tables")),
    list,
  );
  return h("div", { class: "panel join" }, codeForm(), tables);
}
