// The study pages' searches. One that has been sent runs to its end even if its page is left, and
// the server takes only three from a player, so those of a kind wait here for each other.

import { hasCode } from "../backend.js";

const BUSY_RETRY_MS = 1500;
const BUSY_TRIES = 8; // for longer than another tab's search can last

/**
 * @template T
 * @param {() => Promise<T>} search
 * @param {() => boolean} wanted
 */
async function whenFree(search, wanted) {
  for (let tries = 1; wanted(); tries++) {
    try {
      return await search();
    } catch (error) {
      if (!hasCode(error, "busy") || tries === BUSY_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, BUSY_RETRY_MS));
    }
  }
  return undefined;
}

export class SearchQueue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * Runs a search after those before it. It gives nothing if it is no longer wanted by then.
   * @template T
   * @param {() => Promise<T>} search
   * @param {() => boolean} wanted
   */
  run(search, wanted) {
    const done = this.#last.then(() => whenFree(search, wanted));
    this.#last = done.catch(() => {});
    return done;
  }
}
