// A challenge: a deal to be played by a friend. It travels packed, so that its link shows no cards.

import { Refusal } from "../backend.js";
import { t } from "../i18n.js";
import { keys, load, remove, save } from "../storage.js";

/**
 * @typedef {object} Challenge
 * @property {string} record the deal, with the sender's moves if he has played it
 * @property {number} seat
 * @property {string} level
 * @property {string} name the sender's; may be empty
 */

const KEY = "challenges";
const MOST_KEPT = 20;
const LONGEST_CODE = 8000; // a thousand times as much may unpack from it
const LONGEST_NAME = 24;

/**
 * @param {any} given
 * @returns {given is Challenge}
 */
function isSound(given) {
  const { record, seat, level, name } = given ?? {};
  const texts = [record, level, name].every((text) => typeof text === "string");
  return texts && Number.isInteger(seat) && [...name].length <= LONGEST_NAME;
}

/**
 * @param {BlobPart} data
 * @param {GenericTransformStream} filter
 */
function through(data, filter) {
  return new Response(new Blob([data]).stream().pipeThrough(filter));
}

/**
 * Its JSON, compressed with zlib, in base64url.
 * @param {Challenge} challenge
 */
export async function pack(challenge) {
  const packed = through(JSON.stringify(challenge), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const code = btoa(String.fromCharCode(...bytes));
  return code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} code */
async function inflate(code) {
  const letters = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  return through(bytes, new DecompressionStream("deflate")).json();
}

/**
 * @param {string} code from `pack`, perhaps with the punctuation that followed it in a message
 * @returns {Promise<Challenge>}
 */
export async function unpack(code) {
  const bare = code.replace(/[^\w-].*/s, "");
  const given = bare.length <= LONGEST_CODE && (await inflate(bare).catch(() => null));
  if (isSound(given)) return given;
  throw new Refusal(t("This link is damaged or cut short. Ask for it again."), "bad_request");
}

/** The challenges that were taken up in this browser, newest first. */
export function keptChallenges() {
  const stored = load(KEY, /** @type {unknown} */ ([]));
  return Array.isArray(stored) ? stored.filter(isSound) : [];
}

/** @param {Challenge} challenge */
export function keepChallenge({ record, seat, level, name }) {
  const others = keptChallenges().filter((each) => each.record !== record || each.seat !== seat);
  save(KEY, [{ record, seat, level, name }, ...others].slice(0, MOST_KEPT));
}

export function forgetChallenges() {
  keys(KEY).forEach(remove);
}
