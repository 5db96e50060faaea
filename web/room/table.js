// What a room shows: the lobby or the board, the tools above it, and the result.

import { Refusal, request } from "../backend.js";
import { Board } from "../board/board.js";
import { announce, attempt, button, capitalised, openDialog } from "../controls.js";
import { fill, h, update } from "../dom.js";
import { openHowTo } from "../home/howto.js";
import { t } from "../i18n.js";
import { href } from "../router.js";
import { gameOf, optionsOf, ruleTexts } from "../spec.js";
import { load, save } from "../storage.js";
import { saveGame } from "../study/past.js";
import { Clock } from "./clock.js";
import { counterOf } from "./counter.js";
import { Lobby } from "./lobby.js";
import { playersOf } from "./players.js";
import { headline, isThrownIn, resultOf } from "./result.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Catalogue, Snapshot, Game, Room, State } from "../types.js" */

// A lone "done" is said for the player. Among people the wait varies, as if there were a choice.
const LONE_DONE_MS = 700;
const LONE_DONE_SPREAD_MS = 1800;

/** @type {Record<string, string>} */
const SHORTCUTS = { KeyH: "hint", KeyU: "undo", KeyC: "counter" };

/**
 * @param {{move: string, win: number | null, value: string | null, reason: string | null}} hint
 * @param {State} state
 */
function adviceOf({ move, win, value, reason }, { choices }) {
  const text = choices.find((choice) => choice.move === move)?.text ?? move;
  const proved = {
    win: t("a sure win"),
    draw: t("a draw at best"),
    loss: t("lost against best play"),
  };
  const chance = win === null ? "" : t("win chance {n}%", { n: Math.round(100 * win) });
  const outlook = proved[/** @type {keyof proved} */ (value)] ?? chance;
  return [
    h("b", {}, capitalised(text)),
    outlook && ` · ${outlook}`,
    reason && h("small", {}, capitalised(reason)),
  ];
}

/**
 * @param {import("../icons.js").IconName} key
 * @param {string} label
 * @param {() => unknown} action
 */
function tool(key, label, action, enabled = true) {
  return button(label, action, { look: "quiet", icon: key, key, disabled: !enabled });
}

export class Table {
  /** @type {Snapshot | undefined} */ #snapshot;
  /** @type {Lobby | undefined} */ #lobby;
  /** @type {State | undefined} the finished game with all its hands */ #revealed;
  #paused = false;
  #counting = load("counter", false);
  #loneDone = 0;
  #clock = new Clock();
  #board = new Board((move) => this.#act("move", { move }));
  #tools = h("header", { class: "tools", tabindex: -1 });
  #stage = h("div", { class: "stage" });
  #notice = h("div", { class: "notice", role: "status" });
  #counter = h("section", { class: "counter", hidden: true });
  #result = h("section", { class: "result", tabindex: -1, hidden: true });
  #openSeats = () => openDialog(t("Players"), this.#lobby?.element);

  /**
   * @param {HTMLElement} root
   * @param {Catalogue} catalogue
   * @param {AbortSignal} signal
   */
  constructor(root, catalogue, signal) {
    this.root = root;
    this.catalogue = catalogue;
    root.className = "room";
    fill(root, this.#tools, this.#notice, this.#stage, this.#counter, this.#result);
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.#stopTimers());
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const before = this.#snapshot?.room;
    const { room, state } = (this.#snapshot = snapshot);
    const fresh = room.version !== before?.version || this.#paused;
    if (fresh) this.#revealed = undefined;
    this.#paused = false;
    this.#clock.set(room.seconds_left);
    this.#draw();
    if (!state) return;
    if (room.deal !== before?.deal) this.#board.element.focus();
    this.#sayLoneDone(room, state);
    if (fresh)
      attempt(() =>
        snapshot.record ? this.#finish(snapshot, state, snapshot.record) : this.#count(),
      );
  }

  /** Offers nothing until the next snapshot. */
  pause() {
    this.#paused = true;
    this.#stopTimers();
    this.#draw();
  }

  #stopTimers() {
    this.#clock.set(null);
    clearTimeout(this.#loneDone);
  }

  /** @param {Room} room */
  #gameOf(room) {
    return /** @type {Game} */ (gameOf(this.catalogue, room.game));
  }

  /** @param {Room} room */
  #playersOf(room) {
    return playersOf(room, this.catalogue, this.#gameOf(room).stakes);
  }

  #draw() {
    if (!this.#snapshot) return;
    const { room, state } = this.#snapshot;
    const game = this.#gameOf(room);
    const players = this.#playersOf(room);
    const counting = this.#counting && room.can.hint && game.cards;
    this.root.dataset.phase = room.phase;
    this.root.dataset.version = String(room.version);
    this.root.classList.toggle("with-cards", game.cards);
    document.title = `${room.can.move ? `● ${t("Your turn")}` : game.label} · Kibitz`;
    this.#counter.hidden = !counting;
    update(this.#tools, this.#toolsOf(room, game));
    update(this.#notice, this.#noticeOf(room));
    if (room.mode === "shared") (this.#lobby ??= new Lobby()).show(room, players);
    const shown = state ? this.#board.element : this.#lobby?.element;
    if (shown?.parentElement !== this.#stage) fill(this.#stage, shown);
    this.#drawResult(this.#snapshot, players, game);
    if (!state) return;
    const recall = counting || optionsOf(room.game).open === "on";
    const locked = this.#paused || !room.can.move;
    this.#board.show(this.#revealed ?? state, {
      players,
      locked,
      recall,
      clock: this.#clock.element,
    });
  }

  /**
   * @param {Room} room
   * @param {Game} game
   */
  #toolsOf(room, game) {
    const alone = room.mode === "private" || room.can.hint;
    const counter = tool("counter", t("Counter"), () => this.#toggleCounter(), room.can.hint);
    counter.setAttribute("aria-pressed", String(this.#counting));
    const rules = ruleTexts(game, room.game);
    const watching = !room.seat && room.phase !== "waiting" && t("You are watching");
    return [
      tool("back", t("Games"), () => (location.hash = href(""))),
      h("h1", {}, game.label, h("small", {}, [watching, ...rules].filter(Boolean).join(" · "))),
      alone && tool("hint", t("Hint"), () => this.#hint(), room.can.hint && room.can.move),
      alone && tool("undo", t("Undo"), () => this.#act("undo"), room.can.undo),
      alone && game.cards && counter,
      room.mode === "shared" &&
        room.phase !== "waiting" &&
        tool("friends", t("Players"), this.#openSeats),
      tool("help", t("How to play"), () => openHowTo(game, room.game)),
    ];
  }

  /** @param {Room} room */
  #noticeOf({ stalled, can }) {
    if (stalled) return [t("The server cannot store the next move. It keeps trying.")];
    if (!can.back) return [];
    const back = () => request("back").then(() => this.#board.element.focus());
    return [t("A bot is playing for you"), button(t("I am back"), back, { look: "small primary" })];
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Player[]} players
   * @param {Game} game
   */
  #drawResult({ room, state, record }, players, game) {
    this.#result.hidden = !record;
    if (!record || !state) return fill(this.#result);
    const again = { look: "primary", key: "again" };
    const next = [
      room.can.again && button(t("Play again"), () => this.#act("again"), again),
      room.can.sit &&
        !room.seat &&
        button(t("Take a seat"), this.#openSeats, { ...again, key: "sit" }),
    ];
    update(this.#result, resultOf({ room, state, record }, players, game.stakes, next));
  }

  /**
   * Sends a message about the position on the screen. If the game has gone on meanwhile, a snapshot
   * has already shown that.
   * @param {string} action
   * @param {object} [fields]
   */
  async #act(action, fields) {
    try {
      await request(action, { ...fields, version: this.#snapshot?.room.version });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
    }
  }

  /**
   * @param {Room} room
   * @param {State} state
   */
  #sayLoneDone({ can }, { choices }) {
    clearTimeout(this.#loneDone);
    if (!can.move || choices.length !== 1 || choices[0].kind !== "done") return;
    const wait = LONE_DONE_MS + (can.hint ? 0 : Math.random() * LONE_DONE_SPREAD_MS);
    const say = () => attempt(() => this.#act("move", { move: choices[0].move }));
    this.#loneDone = window.setTimeout(say, wait);
  }

  async #hint() {
    this.root.classList.add("thinking");
    const hint = await request("hint").finally(() => this.root.classList.remove("thinking"));
    const { room, state } = this.#snapshot ?? {};
    if (state && hint.version === room?.version)
      this.#board.suggest(hint.move, adviceOf(hint, state));
  }

  #toggleCounter() {
    save("counter", (this.#counting = !this.#counting));
    this.#draw();
    return this.#count();
  }

  async #count() {
    if (this.#counter.hidden) return;
    // If this fails, the next move brings another try.
    const reply = await request("hint", { counter: true }).catch(() => null);
    if (reply?.version === this.#snapshot?.room.version)
      fill(this.#counter, counterOf(reply.counter.out, this.#snapshot?.state));
  }

  /**
   * Keeps the game, and turns all cards face up.
   * @param {Snapshot} snapshot
   * @param {State} state
   * @param {string} record
   */
  async #finish({ room }, state, record) {
    const { game, seat, scores = [], points = [] } = state;
    const players = this.#playersOf(room);
    const names = players.map(({ name }) => name);
    const id = `${room.id}-${room.deal}`;
    if (!isThrownIn(state)) saveGame({ id, record, game, seat, names, scores, points });
    announce(headline(state, players));
    if (!document.querySelector("dialog[open]")) this.#result.focus();
    const revealed = await request("state", {
      record,
      seat,
      open: true,
      recent: state.history.length,
    });
    if (room.version !== this.#snapshot?.room.version) return;
    this.#revealed = revealed;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press({ code, ctrlKey, metaKey, altKey, target }) {
    const elsewhere = target instanceof Element && target.closest("input, dialog");
    if (ctrlKey || metaKey || altKey || elsewhere || !(code in SHORTCUTS)) return;
    const tool = this.#tools.querySelector(`[data-key="${SHORTCUTS[code]}"]`);
    if (tool instanceof HTMLElement) tool.click();
  }
}
