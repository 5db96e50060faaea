// The player's puzzle rating and streak in one game, as this browser keeps them. A puzzle counts
// once, and only at first sight: a reload or a second tab sees it for the second time.

import { load, save } from "../../storage.js";

const MOST_SEEN = 500;
const NEWCOMER = { points: 1000, deviation: 250, tried: 0, solved: 0, streak: 0, best: 0 };

/** @typedef {typeof NEWCOMER & {seen: number[]}} Progress */
/** @typedef {{points: number, deviation: number}} Rating */

/**
 * @param {string} game its name
 * @returns {Progress}
 */
export function progressIn(game) {
  const stored = load(`puzzles.${game}`, /** @type {any} */ ({}));
  const sound = Object.keys(NEWCOMER).every((key) => Math.abs(stored[key]) < 1e5);
  return sound && Array.isArray(stored.seen) ? stored : { ...NEWCOMER, seen: [] };
}

/** @param {string} record */
function hashOf(record) {
  return [...record].reduce((hash, sign) => (Math.imul(hash, 31) + sign.charCodeAt(0)) >>> 0, 0);
}

/** The puzzle that this tab has shown last, until a move is made in it or help is asked for. */
let untouched = NaN;

/** One sight of a puzzle. */
export class Stake {
  /** @type {number | null} the points won or lost, once it has counted */
  change = null;

  /**
   * @param {string} game its name
   * @param {string} record
   * @param {Rating} before
   * @param {{solved: Rating, failed: Rating}} after
   */
  constructor(game, record, before, after) {
    this.game = game;
    this.hash = hashOf(record);
    this.before = before;
    this.after = after;
    // Drawing the page again, as in another language, is no second sight.
    if (untouched === this.hash) return;
    const progress = progressIn(game);
    untouched = this.hash;
    this.#save({ ...progress, seen: [...progress.seen, this.hash].slice(-MOST_SEEN) });
  }

  /** Whether it may yet move the rating. */
  get isOpen() {
    const sights = progressIn(this.game).seen.filter((hash) => hash === this.hash);
    return this.change === null && sights.length <= 1;
  }

  touch() {
    untouched = NaN;
  }

  /**
   * Counts the puzzle, unless it has counted or was seen before.
   * @param {boolean} solved
   */
  settle(solved) {
    this.touch();
    if (!this.isOpen) return;
    const was = progressIn(this.game);
    const after = solved ? this.after.solved : this.after.failed;
    // Another tab may have moved the rating since this puzzle was dealt.
    const points = was.points + after.points - this.before.points;
    const streak = solved ? was.streak + 1 : 0;
    this.change = Math.round(points) - Math.round(was.points);
    this.#save({
      ...was,
      points,
      deviation: after.deviation,
      tried: was.tried + 1,
      solved: was.solved + Number(solved),
      streak,
      best: Math.max(was.best, streak),
    });
  }

  /** @param {Progress} progress */
  #save(progress) {
    save(`puzzles.${this.game}`, progress);
  }
}
