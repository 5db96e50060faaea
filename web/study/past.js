// The past games that this browser keeps: those that no server has. Each has a key of its own, so
// that a damaged one, a full storage or a second tab costs none of the others.

import { toast } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { href } from "../router.js";
import { keys, load, remove, save } from "../storage.js";

const KEY = "past.";
const BLOB_MS = 60000; // Safari reads a download after the click
const LONGEST_TITLE = 72; // characters of a file's name

/**
 * @typedef {object} FinishedGame
 * @property {string} id unique to the deal
 * @property {string} record
 * @property {string} game its spec
 * @property {number | null} seat null for a game that was watched
 * @property {string[]} names this and the rest by seat
 * @property {number[] | null} scores null for a game that was given up
 * @property {number[] | null} points
 * @property {import("../types.js").RatingChange | null} [rating]
 * @property {string} [level] that of the bots
 * @property {boolean} [given] it began from a deal or a position that was known
 * @property {boolean} [opened] it came from a file
 * @property {number} [time] by default now
 */
/** @typedef {FinishedGame & {time: number}} PastGame `time` is in milliseconds since 1970 */

/**
 * @param {any} stored
 * @returns {stored is PastGame}
 */
function isSound(stored) {
  const { id, record, game, seat, names, scores, points, time } = stored ?? {};
  const seats = Array.isArray(names) ? names.length : 0;
  const bySeat = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.length === seats && list.every(Number.isFinite);
  return (
    [id, record, game].every((text) => typeof text === "string") &&
    ([scores, points].every(bySeat) || (scores === null && points === null)) &&
    seats > 0 &&
    (seat === null || (Number.isInteger(seat) && seat >= 1 && seat <= seats)) &&
    typeof time === "number" &&
    !Number.isNaN(new Date(time).getTime())
  );
}

/**
 * Keeps a game, in place of any with the same id. If that fails, tells the player.
 * @param {FinishedGame} finished
 */
export function saveGame(finished) {
  const { id } = finished;
  const known = load(KEY + id, /** @type {unknown} */ (null));
  const time = isSound(known) ? known.time : Date.now();
  if (!save(KEY + id, { time, ...finished })) {
    toast(t("The browser has no room for this game. Download its record, or delete past games."));
  }
}

/** @param {string} id */
export function isSaved(id) {
  return keys(KEY + id).includes(KEY + id);
}

/** The games, newest first, and how many more are stored but cannot be read. */
export function pastGames() {
  const stored = keys(KEY).map((key) => load(key, /** @type {unknown} */ (null)));
  const games = stored.filter(isSound).sort((a, b) => b.time - a.time);
  return { games, unreadable: stored.length - games.length };
}

/** @param {{id: string}[]} games */
export function deleteGames(games) {
  for (const { id } of games) remove(KEY + id);
}

/**
 * @param {string} page "review" or "replay"
 * @param {{record: string, seat: number | null, names?: string[], stand_in?: number[] | null}} game
 * @param {number} [ply]
 */
export function reviewAddress(page, { record, seat, names, stand_in }, ply) {
  return href(page, {
    record,
    seat,
    ply,
    names: names?.join("\n") || null,
    stand_in: stand_in?.join("-") || null,
  });
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  const address = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), BLOB_MS);
}

/** @param {number} time */
function localStamp(time) {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60000).toISOString();
  return `${local.slice(0, 10)}-${local.slice(11, 16).replace(":", "")}`;
}

/**
 * Saves a record as a file, with what is known of its game in comments.
 * @param {string} record
 * @param {number | null} [seat] whose game it is; the commands read that too
 * @param {{names?: string[], time?: number}} [about] by default it has just been played
 */
export function downloadRecord(record, seat, { names = [], time = Date.now() } = {}) {
  const game = /^game: (\w+)/m.exec(record)?.[1] ?? "game";
  const comments = [
    seat && !record.includes("# played from seat ") && `played from seat ${seat}`,
    `date: ${new Date(time).toISOString()}`,
    ...names.map((name, i) => `player ${i + 1}: ${name.replace(/[\s#]+/g, " ")}`),
  ];
  const lines = [record.trimEnd(), ...comments.filter(Boolean).map((text) => `# ${text}`)];
  const words = names.flatMap((name) => name.match(/[\p{L}\p{N}]+/gu) ?? []);
  const title = [...[game, localStamp(time), ...words].join("-")].slice(0, LONGEST_TITLE).join("");
  download(`${title}.txt`, `${lines.join("\n")}\n`, "text/plain");
}

/**
 * What the comments of a file that was downloaded say.
 * @param {string} text
 */
export function commentsOf(text) {
  /** @type {string[]} */
  const names = [];
  for (const [, seat, name] of text.matchAll(/^# player ([1-6]): (.*)/gm))
    names[Number(seat) - 1] = name.trim();
  const seat = Number(/# played from seat (\d)/.exec(text)?.[1]) || undefined;
  return { seat, names, time: Date.parse(/^# date: (.*)/m.exec(text)?.[1] ?? "") || undefined };
}

/**
 * The start of a record that the engine has written: all but its moves.
 * @param {string} record
 */
export function dealOf(record) {
  return record.split(/^(?:moves:|#)/m)[0].trim();
}

/**
 * Whether every card of a record's deal is named.
 * @param {string} record
 */
export function isWholeDeal(record) {
  return !dealOf(record).includes("?");
}

/**
 * A short name for a text (64-bit FNV-1a). A page on plain HTTP has no crypto.subtle.
 * @param {string} text
 */
export function fingerprint(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text.trim()))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}
