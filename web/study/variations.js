// The lines of an analysis: the main line first, and then its variations. Each is a whole record,
// since a line may name cards that were unseen. Where they branch follows from their moves.

import { Refusal, request } from "../backend.js";
import { t } from "../i18n.js";
import { withLine } from "./parts.js";
import { dealOf } from "./past.js";
import { lastState } from "./replay.js";

/** @import { State } from "../types.js" */
/** @typedef {{record: string, last: State}} Line */

const MOST_LINES = 50; // so that they fit a link, and open within the server's rate

/**
 * How many moves two lines have in common.
 * @param {Line} one
 * @param {Line} other
 */
function common({ last: { history } }, other) {
  const differs = history.findIndex(({ move }, i) => move !== other.last.history[i]?.move);
  return differs < 0 ? history.length : differs;
}

/** @param {string} record */
async function read(record) {
  return { record, last: await lastState(record) };
}

/**
 * @param {Line} line
 * @param {number} ply
 * @returns {Promise<string>}
 */
async function rewound({ record }, ply) {
  return (await request("rewind", { record, ply })).record;
}

export class Variations {
  /** @param {Line} main */
  constructor(main) {
    this.lines = [main];
    this.current = main;
  }

  /**
   * @param {string} record the main line's
   * @param {string | null} text from `write`
   */
  static async read(record, text) {
    const variations = new Variations(await read((await request("rewind", { record })).record));
    const { lines } = variations;
    for (const entry of text?.split("\n\n").slice(0, MOST_LINES) ?? []) {
      const [, index, ply, moves] = /^(\d+)\.(\d+):(.*)$/.exec(entry) ?? [];
      const parent = lines[Number(index)];
      const whole = parent ? withLine(await rewound(parent, Number(ply)), [moves]) : entry;
      lines.push(await read(whole));
    }
    return variations;
  }

  /** The variations as text, or null. `0.3:AD,JH` leaves line 0 after three moves. */
  write() {
    const entries = this.lines.slice(1).map((line) => {
      const { parent, ply } = this.branchOf(line);
      const moves = line.last.history.slice(ply).map(({ move }) => move);
      if (!moves.length || dealOf(line.record) !== dealOf(parent.record))
        return line.record.trim().replace(/\n+/g, "\n");
      return `${this.lines.indexOf(parent)}.${ply}:${moves.join()}`;
    });
    return entries.join("\n\n") || null;
  }

  /**
   * The earlier line that a variation follows the longest, and for how many moves.
   * @param {Line} line
   */
  branchOf(line) {
    const earlier = this.lines.slice(0, this.lines.indexOf(line));
    const shared = earlier.map((each) => common(line, each));
    const ply = Math.max(...shared);
    return { parent: earlier[shared.indexOf(ply)], ply };
  }

  /**
   * The variations that leave a line, each with the number of moves before it does.
   * @param {Line} parent
   */
  branchesOf(parent) {
    const all = this.lines.slice(1).map((line) => ({ line, ...this.branchOf(line) }));
    return all.filter((branch) => branch.parent === parent);
  }

  /**
   * The first line that has the current one's first `ply` moves.
   * @param {number} ply
   */
  ownerOf(ply) {
    return this.lines.find((line) => common(line, this.current) >= ply) ?? this.current;
  }

  /**
   * Makes moves after `ply` moves of the current line, and gives the ply that they lead to. It
   * follows a line that has them already, or adds to the end of this one, or starts another.
   * @param {number} ply
   * @param {string[]} moves the first may be as it was typed
   */
  async play(ply, [move, ...more]) {
    const from = this.current;
    const { record } = await request("play", { record: await rewound(from, ply), move });
    const made = await read(more.length ? withLine(record, more) : record);
    const goesOn = (/** @type {Line} */ line) => common(made, line) === made.last.ply;
    const known = made.last.ply > ply && [from, ...this.lines].find(goesOn);
    if (known) this.current = known;
    else if (ply === from.last.ply) this.current = Object.assign(from, made);
    else this.#add(made);
    return made.last.ply;
  }

  /** @param {Line} line */
  #add(line) {
    if (this.lines.length > MOST_LINES) {
      const text = t("An analysis holds up to {count} variations", { count: MOST_LINES });
      throw new Refusal(text, "too_long");
    }
    this.lines.push((this.current = line));
  }

  promote() {
    this.lines = [this.current, ...this.lines.filter((line) => line !== this.current)];
  }

  /** Deletes the current variation and those that leave it, and gives the ply where it began. */
  remove() {
    const { parent, ply } = this.branchOf(this.current);
    const gone = [this.current];
    for (const line of gone) gone.push(...this.branchesOf(line).map((branch) => branch.line));
    this.lines = this.lines.filter((line) => !gone.includes(line));
    this.current = parent;
    return ply;
  }
}
