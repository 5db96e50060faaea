// Requests and pushed messages, as docs/developers/server-messages.md describes them, over whatever
// link.js provides.

import { language, t } from "./i18n.js";
import { openLink } from "./link.js";

export { shared } from "./link.js";

/** @import { Catalogue } from "./types.js" */

/** A request that was refused. The message is for the player. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} code the backend's, or "offline"
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @type {Map<number, {message: object, settle: (reply: any) => void}>} */
const waiting = new Map();
const events = new EventTarget();
let lastId = 0;
let online = false;

const link = openLink({
  onOpen() {
    online = true;
    for (const { message } of waiting.values()) link.send(message);
    events.dispatchEvent(new CustomEvent("link", { detail: true }));
  },
  onMessage(message) {
    const asked = waiting.get(message.id);
    waiting.delete(message.id);
    if (asked) asked.settle(message);
    else events.dispatchEvent(new CustomEvent("push", { detail: message }));
  },
  onClose() {
    // What was sent may or may not have been done, so it is not sent again.
    if (online) {
      const lost = { error: t("The connection was lost"), code: "offline" };
      for (const { settle } of waiting.values()) settle(lost);
      waiting.clear();
    }
    online = false;
    events.dispatchEvent(new CustomEvent("link", { detail: false }));
  },
});

/**
 * The reply to a request, in the page's language; fails with a Refusal. While the link is down,
 * the request waits for it.
 * @param {string} action the request's `do`
 * @param {object} [fields]
 * @returns {Promise<any>}
 */
export async function request(action, fields = {}) {
  const message = { id: ++lastId, do: action, lang: language(), ...fields };
  const reply = await new Promise((settle) => {
    waiting.set(message.id, { message, settle });
    if (online) link.send(message);
  });
  if ("error" in reply) throw new Refusal(reply.error, reply.code);
  return reply;
}

/**
 * Listens, until `signal` aborts, for messages that answer no request ("push"), or for the link
 * going up or down ("link", with true or false).
 * @param {"push" | "link"} kind
 * @param {(detail: any) => void} listener
 * @param {AbortSignal} [signal]
 */
export function listen(kind, listener, signal) {
  const relay = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
  events.addEventListener(kind, relay, { signal });
}

/** @type {Map<string, Catalogue>} */
const catalogues = new Map();

/**
 * The games, their house rules and the levels.
 * @returns {Promise<Catalogue>}
 */
export async function catalogue() {
  const code = language();
  const known = catalogues.get(code) ?? (await request("games"));
  catalogues.set(code, known);
  return known;
}
