// The engine's requests, as the server takes them, answered in Web Workers. They go in three lanes,
// so that no search holds up a move, and no long search holds up a bot.

import { toast } from "../controls.js";
import { t } from "../i18n.js";
import { readFile } from "./downloads.js";
import { Refusal } from "./refusal.js";

const LONGEST_MS = 10000; // of a solve or a review
const SOLVE_MEMORY = 64; // MiB; phones have little
const EXPERT = "expert:memory=16";

/** Up to so many workers, each started when it is first needed. */
class Lane {
  /** @type {(Worker | null)[]} */
  #free;
  /** @type {((worker: Worker | null) => void)[]} */
  #waiting = [];

  /** @param {number} workers */
  constructor(workers) {
    this.#free = Array(workers).fill(null);
  }

  /**
   * @param {string} action
   * @param {object} fields
   * @returns {Promise<any>}
   */
  async ask(action, fields) {
    const worker = (await this.#take()) ?? startWorker();
    const { reply, message, code, refusal } = await new Promise((settle) => {
      worker.onmessage = ({ data, ports }) => {
        if (!data.needs) return settle(data);
        readFile(`engine/${data.needs}`).then(
          (bytes) => ports[0].postMessage(bytes),
          (refusal) => settle({ refusal, code: "failed" }),
        );
      };
      worker.onerror = () => settle({ message: "its worker did not start", code: "failed" });
      worker.postMessage({ action, fields });
    });
    // A worker may have failed to load, so the next request gets a new one.
    if (code === "failed") worker.terminate();
    this.#give(code === "failed" ? null : worker);
    if (reply) return reply;
    const broken = t("The engine cannot run: {why}", { why: message });
    throw refusal ?? new Refusal(code, code === "failed" ? broken : message);
  }

  /** @returns {Promise<Worker | null>} */
  #take() {
    if (this.#free.length) return Promise.resolve(this.#free.pop() ?? null);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {Worker | null} worker */
  #give(worker) {
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#free.push(worker);
  }
}

function startWorker() {
  return new Worker(new URL("worker.js", import.meta.url), { type: "module" });
}

const rules = new Lane(1);
const bots = new Lane(1);
// A search goes on when its page is left, and the next should not wait for it.
const studies = new Lane(3);

/**
 * The reply to a request; fails with a Refusal.
 * @param {string} action
 * @param {any} fields
 */
export function askEngine(action, fields) {
  const { level = "expert", ...others } = fields;
  const ms = Math.min(fields.ms ?? LONGEST_MS, LONGEST_MS);
  switch (action) {
    case "analyse":
    case "hint":
      return bots.ask(action, { bot: level === "expert" ? EXPERT : level, ...others });
    case "solve":
      return studies.ask(action, { ...fields, ms, memory: SOLVE_MEMORY });
    case "review":
      return studies.ask(action, { ...fields, ms });
    case "puzzle":
      return studies.ask(action, fields);
    default:
      return rules.ask(action, fields);
  }
}

/**
 * Has a game's net fetched while the player looks at the cards.
 * @param {string} game
 */
export function prepareBots(game) {
  bots
    .ask("analyse", { record: `game: ${game}\nseed: 1`, bot: "net" })
    .catch(({ code, message }) => code === "failed" && toast(message)); // else the game has no net
}

/**
 * The card counter alone, which takes no search.
 * @param {object} fields those of a hint
 */
export async function askCounter(fields) {
  const { counter } = await rules.ask("hint", { ...fields, bot: "random" });
  return { counter };
}
