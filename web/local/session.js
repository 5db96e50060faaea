// The page's place in a room, and the room messages of docs/developers/server-messages.md for one
// person or none.

import { toast } from "../controls.js";
import { t } from "../i18n.js";
import { askCounter, askEngine } from "./engines.js";
import { Refusal } from "./refusal.js";
import * as rooms from "./room.js";
import { forgetOldRooms, forgetRoom, loadRoom, saveRoom } from "./saved.js";

/** @import { State } from "../../bindings/wasm/types.js" */
/** @import { Room } from "./saved.js" */

const RETRY_MS = 3000; // after a bot has failed to move

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const stale = () => new Refusal("stale", t("The game has moved on"));
const noRoom = () => new Refusal("no_room", t("This browser has no such game"));
const notAllowed = () => new Refusal("not_allowed", t("That cannot be done now"));

export class Session {
  lang = "en";
  #push;
  /** @type {Awaited<ReturnType<typeof rooms.snapshotOf>> | null} the last that was pushed */
  #snapshot = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {(message: object) => void} push */
  constructor(push) {
    this.#push = push;
    // Another tab may play in the same room.
    addEventListener("storage", () => this.#inTurn(() => this.#catchUp()));
  }

  /**
   * The reply, or nothing if the message is one of the engine's requests.
   * @param {string} action
   * @param {any} fields
   * @returns {Promise<object | void> | undefined}
   */
  answer(action, fields) {
    /** @type {Record<string, () => Promise<object | void>>} */
    const steps = {
      create: () => this.#create(fields),
      join: () => this.#join(fields),
      leave: async () => this.#leave(fields),
      move: () => this.#move(fields),
      undo: () => this.#change("undo", fields, rooms.takeBack),
      again: () => this.#change("again", fields, rooms.dealAgain),
      sit: () => Promise.reject(notAllowed()),
      start: () => Promise.reject(notAllowed()),
      back: async () => {},
      ping: async () => {},
    };
    if (action === "hint" && !fields.record) return this.#hint(fields);
    return Object.hasOwn(steps, action) ? this.#inTurn(steps[action]) : undefined;
  }

  /**
   * Runs a step when those before it are done. Searches stay outside.
   * @template T
   * @param {() => Promise<T>} step
   */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Pushes a snapshot, and sets a bot thinking if it is to move.
   * @param {Room} room
   * @param {number | null} seat
   */
  async #show(room, seat) {
    const snapshot = await rooms.snapshotOf(room, seat, this.lang);
    this.#snapshot = snapshot;
    this.#push(snapshot);
    const { turn } = snapshot.state;
    if (turn === null || turn === room.person?.seat) return;
    /** @param {() => Promise<unknown>} step */
    const unlessOvertaken = (step) =>
      this.#inTurn(async () => this.#snapshot === snapshot && step());
    Promise.all([rooms.botsMove(room, turn), pause(room.pace)])
      .then(([move]) =>
        unlessOvertaken(async () => this.#commit(await rooms.play(room, move, this.lang), seat)),
      )
      .catch(async (error) => {
        if (error.code === "stale") return;
        if (this.#snapshot === snapshot) toast(error.message);
        await pause(RETRY_MS);
        await unlessOvertaken(() => this.#show(loadRoom(room.id) ?? room, seat));
      });
  }

  /**
   * Stores the room's next version, unless another tab has done so first.
   * @param {Room} room
   * @param {number | null} seat
   */
  async #commit(room, seat) {
    if (loadRoom(room.id)?.version !== room.version) throw stale();
    const next = { ...room, version: room.version + 1 };
    saveRoom(next);
    await this.#show(next, seat);
    return { version: next.version };
  }

  async #catchUp() {
    if (!this.#snapshot) return;
    const { id, version, seat } = this.#snapshot.room;
    const room = loadRoom(id);
    if (!room) {
      this.#snapshot = null;
      this.#push({ event: "closed" });
    } else if (room.version !== version) {
      await this.#show(room, seat);
    }
  }

  /** The room that the page is in, as it now stands. */
  async #here() {
    await this.#catchUp();
    const room = this.#snapshot && loadRoom(this.#snapshot.room.id);
    if (!room || !this.#snapshot) throw noRoom();
    return { room, ...this.#snapshot.room, state: this.#snapshot.state };
  }

  /** @param {any} fields */
  async #create(fields) {
    const room = await rooms.openRoom(fields, this.lang);
    const { seat = null, token = null } = room.person ?? {};
    forgetOldRooms();
    saveRoom(room);
    await this.#show(room, seat);
    return { room: room.id, seat, token };
  }

  /** @param {{room: string, token?: string}} fields */
  async #join({ room: id, token }) {
    const room = loadRoom(id);
    if (!room) throw noRoom();
    if (token && token !== room.person?.token) throw new Refusal("bad_token", notAllowed().message);
    const seat = token && room.person ? room.person.seat : null;
    await this.#show(room, seat);
    return { room: id, seat };
  }

  /** @param {{forget?: boolean}} fields */
  #leave({ forget }) {
    if (forget && this.#snapshot?.room.can.again) forgetRoom(this.#snapshot.room.id);
    this.#snapshot = null;
  }

  /**
   * @param {"move" | "undo" | "again"} action
   * @param {{version: number}} fields
   * @param {(room: Room, state: State) => Promise<Room>} edit
   */
  async #change(action, { version }, edit) {
    const { room, seat, can, state } = await this.#here();
    if (version !== room.version) throw stale();
    if (action === "move" && can.hint && !can.move)
      throw new Refusal("not_your_turn", t("It is not your turn"));
    if (!can[action]) throw notAllowed();
    return this.#commit(await edit(room, state), seat);
  }

  /** @param {{move: string, version: number}} fields */
  #move(fields) {
    return this.#change("move", fields, (room, state) =>
      rooms.play(rooms.noteChoice(room, state), fields.move, this.lang),
    );
  }

  /** @param {{counter?: boolean}} fields */
  async #hint({ counter }) {
    const { room, seat, can } = await this.#inTurn(() => this.#here());
    if (!can.hint || !seat) throw notAllowed();
    const fields = { record: await rooms.viewOf(room, seat), seat, lang: this.lang };
    const hint = await (counter ? askCounter(fields) : askEngine("hint", fields));
    return { ...hint, version: room.version };
  }
}
