// Requests and pushed messages, as docs/developers/server-messages.md describes them, over whatever
// link.js provides.

import { messageOf, toast } from "./controls.js";
import { language, t } from "./i18n.js";
import { openLink, shared } from "./link.js";
import { hasChangedPlayer, hasCode, signIn } from "./sign-in.js";

export { hasCode, shared };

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

const SIGN_IN_RETRY_MS = 5000;
// Like all that carry a record, these are the engine's, and need no player.
const ENGINE_REQUESTS = ["games", "new", "pack", "puzzle", "follow"];

/**
 * @typedef {object} Waiting
 * @property {object} message
 * @property {(reply: any) => void} settle
 * @property {boolean} early whether it may go before the player is signed in
 * @property {boolean} [once]
 * @property {boolean} [sent] on this connection
 */

/** @type {Map<number, Waiting>} */
const waiting = new Map();
const events = new EventTarget();
let lastId = 0;
/** @type {"down" | "open" | "signed in"} */
let line = "down";
let signInTimer = 0;

/**
 * @param {"push" | "link" | "trouble"} kind
 * @param {unknown} detail
 */
function emit(kind, detail) {
  events.dispatchEvent(new CustomEvent(kind, { detail }));
}

/** @param {Waiting} asked */
function sendIfDue(asked) {
  if (asked.sent || line === "down" || (line === "open" && !asked.early)) return;
  asked.sent = true;
  link.send(asked.message);
}

/** Signs in with the secret that is stored, and then sends what has waited for that. */
export async function greet() {
  if (line === "down") return;
  line = "open";
  clearTimeout(signInTimer);
  try {
    if (shared) await signIn((action, fields) => ask(action, fields, { once: true }, true));
  } catch (error) {
    if (hasCode(error, "offline")) return;
    toast(messageOf(error));
    signInTimer = window.setTimeout(greet, SIGN_IN_RETRY_MS);
    return;
  }
  line = "signed in";
  emit("link", true); // first, so that a room is joined before anything is done in it
  waiting.forEach(sendIfDue);
}

const link = openLink({
  onOpen() {
    line = "open";
    greet();
    waiting.forEach(sendIfDue);
  },
  onMessage(message) {
    if (message.event === "revoked") greet();
    if (message.event) return emit("push", message);
    waiting.get(message.id)?.settle(message);
    waiting.delete(message.id);
  },
  onDoubt: (silent) => emit("trouble", silent),
  onClose() {
    line = "down";
    for (const [id, asked] of waiting) {
      asked.sent = false;
      if (!asked.once) continue;
      asked.settle({ error: t("The connection was lost"), code: "offline" });
      waiting.delete(id);
    }
    emit("trouble", true);
    emit("link", false);
  },
});

addEventListener("storage", () => shared && line === "signed in" && hasChangedPlayer() && greet());

export function isOnline() {
  return line === "signed in";
}

/**
 * @typedef {object} Terms
 * @property {boolean} [once] if the link is lost, fail with "offline" rather than be sent again
 * @property {AbortSignal} [signal] withdraws the request, which then never settles
 */

/**
 * @param {string} action
 * @param {object | undefined} fields
 * @param {Terms} terms
 * @param {boolean} early
 */
async function ask(action, fields, { once, signal }, early) {
  const message = { id: ++lastId, do: action, lang: language(), ...fields };
  const withdraw = () => waiting.delete(message.id);
  signal?.addEventListener("abort", withdraw);
  const reply = await new Promise((settle) => {
    if (signal?.aborted) return;
    const asked = { message, settle, early, once };
    waiting.set(message.id, asked);
    sendIfDue(asked);
  });
  signal?.removeEventListener("abort", withdraw);
  if ("error" in reply) throw new Refusal(reply.error, reply.code);
  return reply;
}

/**
 * The reply to a request, in the page's language; fails with a Refusal. The request waits for the
 * link, and is sent again if that is lost before the reply, so doing it twice must do no harm.
 * @param {string} action the request's `do`
 * @param {object} [fields]
 * @param {Terms} [terms]
 * @returns {Promise<any>}
 */
export function request(action, fields = {}, terms = {}) {
  return ask(action, fields, terms, "record" in fields || ENGINE_REQUESTS.includes(action));
}

/**
 * Listens, until `signal` aborts, for the server's events ("push"); for the player being signed in,
 * or the link lost ("link", with true or false); or for whether the link seems dead ("trouble").
 * @param {"push" | "link" | "trouble"} kind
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
