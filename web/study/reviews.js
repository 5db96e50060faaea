// Asking for reviews, and the digests of them that the browser keeps for the page on progress.

import { request } from "../backend.js";
import { language } from "../i18n.js";
import { load, remove, keys, save } from "../storage.js";
import { fingerprint } from "./past.js";
import { SearchQueue } from "./searches.js";

/** @typedef {"inaccuracy" | "mistake" | "blunder"} Mark */
/**
 * @typedef {object} Shown the move and the better one, played out in a deal that fits the view
 * @property {string} record
 * @property {string[]} line
 * @property {string[]} better
 * @property {number} share
 * @property {number} deals
 * @property {boolean} exact
 */
/**
 * @typedef {object} Verdict
 * @property {number} ply
 * @property {string} move
 * @property {string} best
 * @property {number | null} win
 * @property {number} loss
 * @property {number | null} points
 * @property {number | null} points_loss
 * @property {"win" | "points" | null} costs
 * @property {Mark | null} mark
 * @property {string[] | null} line
 * @property {string | null} reason
 * @property {string | null} kind
 * @property {string | null} kind_name
 * @property {{certain: boolean, text: string}[] | null} why
 * @property {Shown | null} shown
 */
/** @typedef {{par: number, deal: number, play: number, rest: number, result: number}} Luck */
/**
 * @typedef {object} Review
 * @property {Verdict[]} moves
 * @property {number | null} turning_point
 * @property {{choices: number, best: number, inaccuracies: number, mistakes: number,
 *   blunders: number, mean_loss: number, skipped: number, hurried: boolean,
 *   accuracy: number | null, luck: Luck | null}} summary
 */
/** @typedef {{record: string, seat: number, stand_in?: number[]}} Reviewed */
/**
 * @typedef {object} Digest
 * @property {string} id the fingerprint of the record, and the seat
 * @property {number | null} accuracy
 * @property {Luck | null} luck
 * @property {{ply: number, mark: string, kind: string, name: string}[]} mistakes
 * @property {string} lang that of the names
 */

// One seed, so that a link gives everyone the same review; and time enough for a slow phone.
const EFFORT = { seed: 1, ms: 30000 };
const KEY = "digests";
const MOST_DIGESTS = 300;

const queue = new SearchQueue();
/** @type {Map<string, Review>} */
const reviews = new Map();

/** @param {Reviewed} game */
function idOf({ record, seat }) {
  return `${fingerprint(record)}-${seat}`;
}

/**
 * @param {any} stored
 * @returns {stored is Digest}
 */
function isSound(stored) {
  const { id, accuracy, luck, mistakes } = stored ?? {};
  const figures = ["par", "deal", "play", "rest", "result"].map((name) => luck?.[name]);
  return (
    typeof id === "string" &&
    (accuracy === null || Number.isFinite(accuracy)) &&
    (luck === null || figures.every(Number.isFinite)) &&
    Array.isArray(mistakes) &&
    mistakes.every((each) => Number.isInteger(each?.ply) && typeof each.kind === "string")
  );
}

function digests() {
  const stored = load(KEY, /** @type {unknown} */ ([]));
  return Array.isArray(stored) ? stored.filter(isSound) : [];
}

/**
 * @param {Reviewed} game
 * @param {Review} review
 * @returns {Digest}
 */
export function digestOf(game, { moves, summary: { accuracy, luck } }) {
  const mistakes = moves.flatMap(({ ply, mark, kind, kind_name: name }) =>
    mark && kind && name ? { ply, mark, kind, name } : [],
  );
  return { id: idOf(game), accuracy, luck, mistakes, lang: language() };
}

/** @param {Digest} digest */
function keep(digest) {
  const others = digests().filter(({ id }) => id !== digest.id);
  save(KEY, [digest, ...others].slice(0, MOST_DIGESTS));
}

/** @param {Reviewed} game */
export function keptDigest(game) {
  const wanted = idOf(game);
  return digests().find(({ id }) => id === wanted);
}

export function forgetDigests() {
  keys(KEY).forEach(remove);
}

/**
 * One seat's review, or nothing if it is no longer wanted when its turn comes.
 * @param {Reviewed} game
 * @param {() => boolean} wanted
 * @returns {Promise<Review | undefined>}
 */
export async function reviewOf(game, wanted) {
  const { record, seat, stand_in = [] } = game;
  const key = JSON.stringify([record, seat, stand_in, language()]);
  async function search() {
    /** @type {Review} */
    const review =
      reviews.get(key) ?? (await request("review", { record, seat, stand_in, ...EFFORT }));
    if (!review.summary.hurried) reviews.set(key, review);
    keep(digestOf(game, review));
    return review;
  }
  return reviews.has(key) ? search() : queue.run(search, wanted);
}

/**
 * The verdict on a record's last move alone, if that was a choice.
 * @param {string} record
 * @param {number} seat
 * @param {number} ply that move's
 * @param {() => boolean} wanted
 * @returns {Promise<Verdict | undefined>}
 */
export async function verdictOnLast(record, seat, ply, wanted) {
  const stand_in = Array.from({ length: ply - 1 }, (_, i) => i + 1);
  const search = () => request("review", { record, seat, stand_in, ...EFFORT });
  return (await queue.run(search, wanted))?.moves[0];
}
