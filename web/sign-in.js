// Who this browser is: a player whom the server knows by a secret, with no sign-up.

import { toast } from "./controls.js";
import { t } from "./i18n.js";
import { load, remove, save } from "./storage.js";

/** @typedef {(action: string, fields?: object) => Promise<any>} Ask */

// Servers under different paths of one host share the browser's storage.
const SECRET = `secret.${new URL(".", location.href).pathname}`;
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** The player that the connection is. Its `secret` also serves a browser that stores nothing. */
export const me = { secret: "", device: "" };

function storedSecret() {
  return String(load(SECRET, me.secret));
}

/** Whether another tab has become another player. */
export function hasChangedPlayer() {
  return storedSecret() !== me.secret;
}

/** @param {string} secret */
export function keepSecret(secret) {
  me.secret = secret;
  save(SECRET, secret);
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/**
 * @param {Ask} ask
 * @returns {Promise<{device: string, nickname: string}>}
 */
async function hello(ask) {
  const secret = (me.secret = storedSecret());
  if (secret) {
    try {
      return await ask("hello", { secret });
    } catch (error) {
      if (!hasCode(error, "bad_secret")) throw error;
      toast(t("This device is no longer linked, so you start as a new player"));
    }
  }
  const name = SYSTEMS.find((system) => navigator.userAgent.includes(system));
  const nickname = load("nickname", "");
  const reply = await ask("hello", { name, nickname }).catch((error) => {
    if (!hasCode(error, "bad_request")) throw error;
    return ask("hello", { name }); // what was last typed may be no nickname
  });
  if (storedSecret() !== secret) return hello(ask); // another tab was quicker
  keepSecret(reply.secret);
  return reply;
}

/**
 * Kibitz 0.1.0 held each seat by a token. Joining with it makes the seat the player's.
 * @param {Ask} ask
 */
async function takeOverSeats(ask) {
  const rooms = load("rooms", /** @type {({id: string, token?: string} | null)[] | null} */ (null));
  if (!Array.isArray(rooms)) return;
  const left = [];
  for (const room of rooms.filter((each) => each?.token)) {
    try {
      await ask("join", { room: room?.id, token: room?.token, back: false });
      await ask("leave");
    } catch (error) {
      if (hasCode(error, "offline")) throw error;
      if (hasCode(error, "busy", "storage", "failed")) left.push(room);
    }
  }
  if (left.length) save("rooms", left);
  else remove("rooms");
}

/**
 * The first thing to do on each connection.
 * @param {Ask} ask
 */
export async function signIn(ask) {
  const { device, nickname } = await hello(ask);
  me.device = device;
  if (nickname) save("nickname", nickname);
  await takeOverSeats(ask);
}
