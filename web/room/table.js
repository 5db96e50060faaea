// What a room shows: the lobby or the board, the tools above it, and the result.

import { hasCode, request } from "../backend.js";
import { Board } from "../board/board.js";
import { announce, attempt, button, openDialog, toast } from "../controls.js";
import { fill, h, holdOff, update } from "../dom.js";
import { houseRules } from "../home/rules.js";
import { t } from "../i18n.js";
import { href, showFailure } from "../router.js";
import { gameOf, optionsOf } from "../spec.js";
import { isSaved, saveGame } from "../study/past.js";
import { Chat } from "./chat.js";
import { Clock } from "./clock.js";
import { Guide } from "./guide.js";
import { Help } from "./help.js";
import { Lobby, noSeatText } from "./lobby.js";
import { Menu, askOfDeal } from "./menu.js";
import { Mover } from "./mover.js";
import { fullName, playersOf, seatedIn } from "./players.js";
import { readiness } from "./ready.js";
import { headline, isThrownIn, nextLeader, resultOf } from "./result.js";

/** @import { Player } from "../board/scene.js" */
/** @import { Catalogue, ChatLine, Snapshot, Game, Room, State } from "../types.js" */

const NEW_DEAL_MS = 900; // in which a tap was still meant for the result
const SKIPPING_FRAME_MS = 400; // while the bots hurry, the board shows only so many positions

/** @type {Record<string, string>} */
const SHORTCUTS = { KeyH: "hint", KeyU: "undo", KeyC: "counter" };

/**
 * @param {import("../icons.js").IconName} key
 * @param {string} label
 * @param {() => unknown} action
 */
function tool(key, label, action, enabled = true) {
  return button(label, action, { look: "quiet", icon: key, key, disabled: !enabled });
}

/**
 * Whether others have ended the bout, so that a card meant to be thrown in would now be led.
 * @param {Snapshot} before
 * @param {Snapshot} after
 */
function isCutShort(before, { room, state }) {
  const kinds = [before.state, state].map((each) => each?.choices[0]?.kind).join();
  return kinds === "throw in,lead" && room.moved !== room.version;
}

export class Table {
  /** @type {Snapshot | undefined} */ #snapshot;
  /** @type {Lobby | undefined} */ #lobby;
  /** @type {Chat | undefined} */ #chat;
  /** @type {State | undefined} the finished game with all its hands */ #revealed;
  /** @type {number | undefined} who leads the next deal, where this game decides it */ #leader;
  #paused = false;
  #clock = new Clock("clock", 10);
  #countdown = new Clock("countdown", 2);
  #mover;
  #help;
  #board;
  #menu;
  #guide = new Guide(() => this.#hint());
  #drawn = 0; // when a snapshot was last drawn
  #tools = h("header", { class: "tools", tabindex: -1 });
  #stage = h("div", { class: "stage" });
  #notice = h("div", { class: "notice", role: "status" });
  #skip = h("div", { class: "skip", tabindex: -1 });
  #result = h("section", { class: "result", tabindex: -1, hidden: true });
  #openSeats = () => openDialog(t("Players"), this.#lobby?.element);

  /**
   * @param {HTMLElement} root
   * @param {Catalogue} catalogue
   * @param {import("./stay.js").Stay} stay
   * @param {AbortSignal} signal
   */
  constructor(root, catalogue, stay, signal) {
    this.root = root;
    this.catalogue = catalogue;
    this.stay = stay;
    this.signal = signal;
    this.#mover = new Mover(stay, () => this.#draw());
    this.#board = new Board((move) => this.#mover.send(move));
    this.#board.goLive(signal);
    this.#help = new Help(stay, this.#board, (seat) => this.#nameOf(seat));
    this.#menu = new Menu(stay, catalogue, this.#openSeats);
    root.className = "room";
    fill(root, this.#tools, this.#guide.element, this.#notice, this.#stage);
    root.append(this.#skip, this.#help.counter, this.#result);
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.#stopTimers());
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const before = this.#snapshot;
    const hurrying = before?.room.skipping && snapshot.room.skipping;
    if (hurrying && performance.now() - this.#drawn < SKIPPING_FRAME_MS) return;
    this.#drawn = performance.now();
    const { room, state, record } = (this.#snapshot = snapshot);
    const same = room.version === before?.room.version && room.played === before.room.played;
    const fresh = !same || this.#paused;
    if (fresh) this.#revealed = this.#leader = undefined;
    this.#paused = false;
    this.#clock.set(room.seconds_left, room.seat === state?.turn);
    this.#countdown.set(room.countdown);
    const noSeat = room.phase === "playing" && room.mode === "shared" && noSeatText(room);
    if (before) this.#noteChanges(before, snapshot);
    else if (noSeat) toast(noSeat);
    this.#draw();
    this.#mover.show(snapshot);
    this.#menu.refresh();
    if (!state) return;
    if (room.deal !== before?.room.deal) this.#board.element.focus();
    this.#help.show(snapshot);
    this.#guide.show(snapshot);
    if (fresh) attempt(() => (record ? this.#finish(room, state, record) : this.#help.count()));
  }

  /** Offers nothing until the next snapshot. */
  pause() {
    this.#paused = true;
    this.#stopTimers();
    this.#draw();
  }

  /** @param {string} person */
  joined(person) {
    attempt(() => this.#chat?.joined(person));
  }

  /** @param {ChatLine} line */
  hear(line) {
    this.#chat?.hear(line);
  }

  /** @param {unknown} reason */
  close(reason) {
    this.#snapshot = undefined;
    this.#stopTimers();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    showFailure(this.root, reason);
  }

  #stopTimers() {
    this.#clock.set(null);
    this.#countdown.set(null);
    this.#mover.stop();
  }

  /**
   * @param {Snapshot} before
   * @param {Snapshot} after
   */
  #noteChanges(before, after) {
    const [was, { room }] = [before.room, after];
    const dealt = room.deal !== was.deal;
    if (dealt || (room.phase === "waiting" && was.phase !== "waiting"))
      this.#lobby?.element.closest("dialog")?.close();
    if (dealt) holdOff(this.#board.element, NEW_DEAL_MS);
    else if (isCutShort(before, after)) holdOff(this.#board.element);
    if (dealt && room.redealt) toast(t("Everyone has passed, so the cards are dealt again"));
    if (room.can.host && !was.can.host) toast(t("You are the host now"));
    if (was.seat && !room.seat) toast(t("The seat is no longer yours"));
  }

  #draw() {
    if (!this.#snapshot || this.signal.aborted) return;
    const { room, state } = this.#snapshot;
    const game = /** @type {Game} */ (gameOf(this.catalogue, room.game));
    const players = playersOf(room, this.catalogue);
    const counting = this.#help.counting && room.can.hint && game.cards;
    const due = room.can.move && !room.can.back;
    this.root.dataset.phase = room.phase;
    this.root.dataset.version = String(room.version);
    this.root.classList.toggle("with-cards", game.cards);
    document.title = `${due ? `● ${t("Your turn")}` : game.label} · Kibitz`;
    this.#help.counter.hidden = !counting;
    if (room.mode === "shared") this.#drawCompany(room);
    this.#drawTools();
    update(this.#notice, this.#noticeOf(room));
    update(this.#skip, this.#skipOf(room));
    const shown = state ? this.#board.element : this.#lobby?.element;
    if (shown?.parentElement !== this.#stage) fill(this.#stage, shown);
    this.#drawResult(this.#snapshot, players, game);
    if (!state) return;
    this.#board.show(this.#revealed ?? state, {
      players,
      locked: this.#paused || !room.can.move,
      recall: counting || optionsOf(room.game).open === "on",
      clock: this.#clock.element,
      countdown: this.#countdown.element,
    });
  }

  /** @param {Room} room */
  #drawCompany(room) {
    (this.#lobby ??= new Lobby(this.stay, room, this.catalogue)).show(room);
    (this.#chat ??= new Chat(this.stay, () => this.#drawTools())).show(room);
    if (!this.#chat.ticker.parentNode) this.root.append(this.#chat.ticker);
  }

  #drawTools() {
    if (!this.#snapshot) return;
    const { room } = this.#snapshot;
    const game = /** @type {Game} */ (gameOf(this.catalogue, room.game));
    const watching = !room.seat && room.phase !== "waiting" && t("You are watching");
    const facts = [watching, ...houseRules(game, room.game)].filter(Boolean);
    update(
      this.#tools,
      tool("back", t("Games"), () => (location.hash = href(""))),
      h("h1", {}, game.label, h("small", {}, facts.join(" · "))),
      room.mode === "private" || room.can.hint ? this.#helpTools(room, game) : [],
      room.mode === "shared" ? this.#companyTools(room) : [],
      room.mode === "watch" &&
        tool(
          "last",
          t("Skip to the end"),
          () => this.#askToSkip(),
          room.can.skip && !room.skipping,
        ),
      tool("help", t("How to play"), () => this.#menu.explain()),
      tool("rules", t("Menu"), () => this.#menu.open()),
    );
  }

  /**
   * @param {Room} room
   * @param {Game} game
   */
  #helpTools({ can }, game) {
    const counter = tool("counter", t("Counter"), () => this.#toggleCounter(), can.hint);
    counter.setAttribute("aria-pressed", String(this.#help.counting));
    return [
      tool("hint", t("Hint"), () => this.#hint(), this.#help.canHint()),
      tool("undo", t("Undo"), () => this.#undo(), can.undo),
      game.cards && counter,
    ];
  }

  /** @param {Room} room */
  #companyTools({ phase, seat, can }) {
    const chat = tool("chat", t("Chat"), () => this.#chat?.open());
    chat.classList.toggle("unread", Boolean(this.#chat?.unread));
    return [
      phase === "playing" &&
        seat !== null &&
        !can.hint &&
        tool("bot", t("Let a bot play"), () => this.stay.ask("away"), can.away),
      chat,
      phase !== "waiting" && tool("friends", t("Players"), this.#openSeats),
    ];
  }

  /** @param {Room} room */
  #noticeOf({ stalled, can, phase }) {
    if (this.#mover.slow) return [t("Your move has not arrived yet. It will be sent again.")];
    if (stalled) return [t("The server cannot store the next move. It keeps trying.")];
    if (!can.back || phase !== "playing") return [];
    const back = () => this.stay.ask("back").then(() => this.#board.element.focus());
    return [t("A bot is playing for you"), button(t("I am back"), back, { look: "small primary" })];
  }

  /**
   * It lies where the hand was, for one who is out.
   * @param {Room} room
   */
  #skipOf({ can, seat, seats, skipping }) {
    if (!can.skip || !seat) return null;
    if (!seats[seat - 1].skips)
      return button(t("Skip to the end"), () => this.#askToSkip(), {
        look: "primary",
        icon: "last",
      });
    const news = skipping ? t("Playing to the end…") : t("Waiting for the others to skip too");
    return h("p", { role: "status" }, news);
  }

  #askToSkip() {
    return this.#snapshot && askOfDeal(this.stay, "skip", this.#snapshot.room);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Player[]} players
   * @param {Game} game
   */
  #drawResult({ room, state, record }, players, game) {
    this.#result.hidden = !record;
    if (!record || !state) return fill(this.#result);
    const unmoved = room.seats.every(({ played }, i) => !played || played === i + 1);
    const seated = seatedIn(room, this.catalogue);
    const leader = unmoved && this.#leader && seated[this.#leader - 1].name;
    const noSeat = room.mode === "shared" && noSeatText(room);
    const notes = [
      leader && h("p", { class: "aside" }, t("Next to lead: {name}", { name: leader })),
      noSeat && h("p", { class: "aside" }, noSeat),
    ];
    const next = [
      readiness(this.stay, room, seated),
      room.can.sit &&
        !room.seat &&
        button(t("Take a seat"), this.#openSeats, { look: "primary", key: "sit" }),
    ];
    const end = { room, state: this.#revealed ?? state, record };
    update(this.#result, resultOf(end, players, game.stakes, notes, next));
  }

  async #undo() {
    try {
      await this.stay.ask("undo", { version: this.#snapshot?.room.version });
    } catch (error) {
      if (!hasCode(error, "stale")) throw error; // a snapshot has shown what came first
    }
  }

  async #hint() {
    this.root.classList.add("thinking");
    await this.#help.hint().finally(() => this.root.classList.remove("thinking"));
  }

  /** @param {number} seat */
  #nameOf(seat) {
    const room = this.stay.snapshot?.room;
    return room ? playersOf(room, this.catalogue)[seat - 1].name : "";
  }

  #toggleCounter() {
    this.#help.toggleCounter();
    this.#draw();
    return this.#help.count();
  }

  /**
   * Turns all cards face up. A watched game is in nobody's history, so the browser keeps it.
   * @param {Room} room
   * @param {State} state
   * @param {string} record
   */
  async #finish(room, state, record) {
    const { game, seat, resigned, scores = [], points = [] } = state;
    const players = playersOf(room, this.catalogue);
    const names = players.map(fullName);
    const id = `${room.id}-${room.deal}`;
    if (!seat && !isThrownIn(state) && !isSaved(id))
      saveGame({ id, record, game, seat, names, scores, points });
    announce(headline(state, players));
    if (!document.querySelector("dialog[open]")) this.#result.focus();
    const [revealed, leader] = await Promise.all([
      request("state", { record, seat, resigned, open: true, recent: state.history.length }),
      nextLeader(state, record),
    ]);
    const now = this.#snapshot?.room;
    if (room.version !== now?.version || room.played !== now.played) return;
    // The record has no suits, but the last snapshot has those of all hands.
    this.#revealed = "suits" in state ? { ...revealed, suits: state.suits } : revealed;
    this.#leader = leader;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press({ code, ctrlKey, metaKey, altKey, target }) {
    const elsewhere = target instanceof Element && target.closest("input, select, dialog");
    if (ctrlKey || metaKey || altKey || elsewhere || !(code in SHORTCUTS)) return;
    const tool = this.#tools.querySelector(`[data-key="${SHORTCUTS[code]}"]`);
    if (tool instanceof HTMLElement) tool.click();
  }
}
