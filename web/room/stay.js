// The connection's stay in one room: it joins, joins again after a lost link, and passes on events.

import { hasCode, isOnline, listen, request } from "../backend.js";
import { messageOf, toast } from "../controls.js";
import { t } from "../i18n.js";

/** @import { ChatLine, Snapshot } from "../types.js" */

/**
 * @typedef {object} Watcher
 * @property {(snapshot: Snapshot) => void} show
 * @property {(reason: unknown) => void} close the stay has ended
 * @property {() => void} [pause] the link is lost
 * @property {(person: string) => void} [joined]
 * @property {(line: ChatLine) => void} [hear]
 */

const BUSY_RETRY_MS = 5000;

/** @type {Stay | undefined} a connection is in one room at most */
let current;

export class Stay {
  /** @type {Snapshot | undefined} */ snapshot;
  /** @type {Watcher | undefined} */ watcher;
  #ending = new AbortController();
  #joined = false;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.signal = this.#ending.signal;
    if (current) current.#ending.abort();
    current = this;
    listen("push", (event) => this.#receive(event), this.signal);
    listen("link", (up) => (up ? this.#join() : this.watcher?.pause?.()), this.signal);
    this.#join();
  }

  /**
   * A message to this room. It never reaches one that is entered later.
   * @param {string} action
   * @param {object} [fields]
   */
  ask(action, fields) {
    return request(action, fields, { signal: this.signal });
  }

  /** The seat is kept, so there is nothing to tell if this fails. */
  leave() {
    if (this.signal.aborted) return;
    this.#ending.abort();
    if (isOnline()) request("leave", { room: this.id }, { once: true }).catch(() => {});
  }

  /** @param {unknown} reason */
  #close(reason) {
    this.#ending.abort();
    this.watcher?.close(reason);
  }

  async #join() {
    if (!isOnline()) return;
    try {
      // Opening the room shows that the person is there. A link that comes back does not.
      const fields = { room: this.id, back: !this.#joined };
      const { person } = await request("join", fields, { once: true, signal: this.signal });
      this.#joined = true;
      this.watcher?.joined?.(person);
    } catch (error) {
      if (hasCode(error, "no_room", "bad_request", "removed")) this.#close(error);
      else if (!hasCode(error, "offline")) {
        toast(messageOf(error));
        setTimeout(() => this.#join(), BUSY_RETRY_MS);
      }
    }
  }

  /** @param {any} event */
  #receive(event) {
    if (event.event === "chat") this.watcher?.hear?.(event.line);
    if (event.event === "closed")
      this.#close(
        event.removed
          ? t("The host has removed you from this room")
          : t("This room has been closed"),
      );
    if (event.room?.id !== this.id) return;
    this.snapshot = event;
    this.watcher?.show(event);
  }
}
