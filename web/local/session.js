// The page's place in a room, and the room messages of docs/developers/server-messages.md for one
// person or none.

import { toast } from "../controls.js";
import { t } from "../i18n.js";
import { actingBots, botsSteps, isDone } from "./bots.js";
import { askCounter, askEngine } from "./engines.js";
import { lateMove, stale } from "./late-move.js";
import { Refusal } from "./refusal.js";
import { ratings, resultOf } from "./results.js";
import * as rooms from "./room.js";
import { allRooms, forgetRoom, loadRoom, oldRooms, saveRoom } from "./saved.js";

/** @import { Room } from "./saved.js" */

const RETRY_MS = 3000; // after a bot has failed to move

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const noRoom = () => new Refusal("no_room", t("This browser has no such game"));
const notAllowed = () => new Refusal("not_allowed", t("That cannot be done now"));

/**
 * Nothing for a record that cannot be read, which must not keep the other rooms from working.
 * @param {Room} room
 */
async function listingOf(room) {
  try {
    return await rooms.listingOf(room);
  } catch (error) {
    if (error instanceof Refusal && error.code === "bad_request") return undefined;
    throw error;
  }
}

export class Session {
  lang = "en";
  #push;
  /** @type {Awaited<ReturnType<typeof rooms.snapshotOf>> | null} the last that was pushed */
  #snapshot = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{began: number, steps: Promise<import("./bots.js").Step[]>} | null} the bots' turn */
  #thinking = null;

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
      leave: () => this.#leave(fields),
      rooms: () => this.#list(),
      ratings: async () => ({ ratings: ratings() }),
      move: () => this.#move(fields),
      undo: () => this.#undo(fields),
      again: () => this.#again(fields),
      resign: () => this.#resign(fields),
      skip: () => this.#skip(fields),
      configure: () => this.#configure(fields),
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
   * Pushes a snapshot, and sets the bots thinking if they may act.
   * @param {Room} room
   * @param {boolean} [sameTurn] if the person has only said "done", which changes no bot's mind
   */
  async #show(room, sameTurn = false) {
    const snapshot = await rooms.snapshotOf(room, this.lang);
    const acting = await actingBots(room);
    this.#snapshot = snapshot;
    this.#push(snapshot);
    if (!(sameTurn && acting.closing)) this.#thinking = null;
    if (!acting.bots.length) return;
    const { began, steps } = (this.#thinking ??= {
      began: performance.now(),
      steps: botsSteps(room, acting),
    });
    /** @param {() => Promise<unknown>} step */
    const unlessOvertaken = (step) =>
      this.#inTurn(async () => this.#snapshot === snapshot && step());
    Promise.all([steps, pause(began + acting.ms - performance.now())])
      .then(([chosen]) => chosen.length && unlessOvertaken(() => this.#playBots(room, chosen)))
      .catch(async (error) => {
        if (error.code === "stale") return;
        if (this.#snapshot === snapshot) toast(error.message);
        await pause(RETRY_MS);
        await unlessOvertaken(() => this.#show(loadRoom(room.id) ?? room));
      });
  }

  /**
   * @param {Room} room
   * @param {import("./bots.js").Step[]} steps
   */
  async #playBots(room, steps) {
    /** @type {Room} a hint may have come since */
    let next = { ...room, rated: loadRoom(room.id)?.rated };
    for (const step of steps) next = await rooms.play(next, step, this.lang);
    await this.#commitMove(room, next);
  }

  /**
   * Adds what follows from a move: a result, or a new deal after one that all have passed.
   * @param {Room} room
   * @param {Room} next
   * @param {boolean} [sameTurn]
   */
  async #commitMove(room, next, sameTurn) {
    /** @type {{scores?: number[]}} */
    const { scores } = await askEngine("moves", { record: next.record });
    if (scores?.every((score) => score === 0))
      return this.#commit(room, { ...(await rooms.dealAgain(next)), redealt: true });
    const result = scores && (await resultOf(next, this.lang));
    return this.#commit(room, { ...next, rating: result?.rating }, result?.keep, sameTurn);
  }

  /**
   * Stores the room's next version, unless another tab has changed it first.
   * @param {Room} room
   * @param {Room} next
   * @param {() => void} [keep] stores what goes with it
   * @param {boolean} [sameTurn]
   */
  async #commit(room, next, keep, sameTurn) {
    if (loadRoom(room.id)?.version !== room.version) throw stale();
    saveRoom(next);
    keep?.();
    await this.#show(next, sameTurn);
    return { version: next.version };
  }

  async #catchUp() {
    if (!this.#snapshot) return;
    const { id, version } = this.#snapshot.room;
    const room = loadRoom(id);
    if (!room) {
      this.#snapshot = null;
      this.#push({ event: "closed" });
    } else if (room.version !== version) {
      await this.#show(room);
    }
  }

  /** The room that the page is in, as it now stands. */
  async #here() {
    await this.#catchUp();
    const room = this.#snapshot && loadRoom(this.#snapshot.room.id);
    if (!room || !this.#snapshot) throw noRoom();
    return { room, ...this.#snapshot.room, state: this.#snapshot.state };
  }

  /** @param {Room} room */
  async #enter(room) {
    await this.#show(room);
    return { room: room.id, seat: room.person?.seat ?? null, person: rooms.PERSON };
  }

  /** @param {any} fields */
  async #create(fields) {
    const room = await rooms.openRoom(fields, this.lang);
    for (const old of oldRooms()) await this.#delete(old);
    saveRoom(room);
    return { ...(await this.#enter(room)), token: null };
  }

  /** @param {{room: string}} fields */
  async #join({ room: id }) {
    const room = loadRoom(id);
    if (!room) throw noRoom();
    return this.#enter(room);
  }

  async #list() {
    const listed = [];
    for (const room of allRooms()) listed.push((room.person && (await listingOf(room))) ?? []);
    return { rooms: listed.flat() };
  }

  /**
   * What a game leaves if it is given up now.
   * @param {Room} room
   */
  async #givingUp(room) {
    const playing = (await listingOf(room))?.phase === "playing";
    return playing ? (await resultOf(room, this.lang))?.keep : undefined;
  }

  /** @param {Room} room */
  async #delete(room) {
    const keep = await this.#givingUp(room);
    if (loadRoom(room.id)) keep?.();
    forgetRoom(room.id);
  }

  /** @param {{room?: string, forget?: boolean}} fields */
  async #leave({ room: id = this.#snapshot?.room.id, forget }) {
    const room = forget && id && loadRoom(id);
    if (id === this.#snapshot?.room.id) this.#snapshot = null;
    if (room) await this.#delete(room);
  }

  /** @param {{version: number}} fields */
  async #undo({ version }) {
    const { room, can } = await this.#here();
    if (version !== room.version) throw stale();
    if (!can.undo) throw notAllowed();
    return this.#commit(room, await rooms.takeBack(room));
  }

  /** @param {{version?: number, deal?: number}} fields */
  async #again({ version, deal }) {
    const { room, can, state } = await this.#here();
    if (deal ? deal !== room.deal : version !== room.version) throw stale();
    // Whoever has seen their cards has begun the game.
    const begun = can.resign && Boolean(state.hand || room.moved);
    const left = begun ? { ...room, resigned: true } : room;
    const keep = begun ? (await resultOf(left, this.lang))?.keep : await this.#givingUp(room);
    return this.#commit(room, await rooms.dealAgain(left), keep);
  }

  /**
   * The room, if it is still at that deal and allows this.
   * @param {{deal: number}} fields
   * @param {"resign" | "skip"} action
   */
  async #allowing({ deal }, action) {
    const { room, can } = await this.#here();
    if (deal !== room.deal) throw stale();
    if (!can[action]) throw notAllowed();
    return room;
  }

  /** @param {{deal: number}} fields */
  async #resign(fields) {
    const room = await this.#allowing(fields, "resign");
    const next = { ...room, resigned: true, version: room.version + 1 };
    const result = await resultOf(next, this.lang);
    return this.#commit(room, { ...next, rating: result?.rating }, result?.keep);
  }

  /** @param {{deal: number}} fields */
  async #skip(fields) {
    const room = await this.#allowing(fields, "skip");
    return this.#commit(room, { ...room, skips: true });
  }

  /** @param {object} fields */
  async #configure(fields) {
    const { room } = await this.#here();
    await this.#commit(room, await rooms.adjust(room, fields));
  }

  /** @param {{move: string, version: number}} fields */
  async #move(fields) {
    const { room, seat, can, state } = await this.#here();
    const move = fields.version === room.version ? fields.move : await lateMove(room, fields);
    if (!can.hint || !seat) throw notAllowed();
    if (!state.actors.includes(seat)) throw new Refusal("not_your_turn", t("It is not your turn"));
    const next = await rooms.play(rooms.noteChoice(room, state), { seat, move }, this.lang);
    return this.#commitMove(room, next, isDone(move));
  }

  /** @param {{counter?: boolean}} fields */
  async #hint({ counter }) {
    const { room, seat } = await this.#inTurn(async () => {
      const { room, seat, can } = await this.#here();
      if (!can.hint || !seat) throw notAllowed();
      if (!counter) saveRoom({ ...room, rated: false });
      return { room, seat };
    });
    const fields = { record: await rooms.viewOf(room, seat), seat, lang: this.lang };
    const hint = await (counter ? askCounter(fields) : askEngine("hint", fields));
    return { ...hint, version: room.version };
  }
}
