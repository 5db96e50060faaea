// The package's interface, as types.d.ts describes it, over what node.js or web.js provides.

import { Instance } from "./instance.js";

/** @import { Engine, ErrorCode } from "./types.js" */

// WebAssembly cannot give memory back, so an instance that has grown past this is replaced.
const MOST_BYTES_KEPT = 512 * 2 ** 20;

/**
 * @typedef {object} Platform
 * @property {(path: string) => Promise<ArrayBuffer | Uint8Array>} read
 * @property {{getRandomValues: (array: BigUint64Array<ArrayBuffer>) => BigUint64Array}} crypto
 */

export class KibitzError extends Error {
  name = "KibitzError";

  /**
   * @param {string} message
   * @param {ErrorCode} code
   * @param {unknown} [cause]
   */
  constructor(message, code, cause) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
  }
}

/**
 * Gives whatever goes wrong in `work` as a KibitzError.
 * @template T
 * @param {string} what
 * @param {ErrorCode} code
 * @param {() => T | Promise<T>} work
 */
async function attempt(what, code, work) {
  try {
    return await work();
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : cause;
    throw new KibitzError(`${what}: ${why}`, code, cause);
  }
}

/**
 * JSON would turn NaN into a missing field, and round a large seed, without a word.
 * @param {string} key
 * @param {unknown} value
 */
function exactly(key, value) {
  if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER))
    throw new RangeError(`"${key}" is ${value}; past 2^53, use a bigint or a string`);
  return typeof value === "bigint" ? String(value) : value;
}

/**
 * @param {string} action
 * @param {unknown} fields
 */
function writeRequest(action, fields) {
  if (typeof fields !== "object" || Array.isArray(fields))
    throw new TypeError("the fields must be an object");
  return JSON.stringify({ ...fields, do: action }, exactly);
}

/**
 * @param {Platform} platform
 * @returns {Promise<Engine>}
 */
export async function openEngine({ read, crypto }) {
  /** @param {string} path */
  const bytesOf = async (path) => new Uint8Array(await read(path));
  const module = await attempt("cannot load kibitz.wasm", "failed", async () =>
    WebAssembly.compile(await bytesOf("kibitz.wasm")),
  );
  /** @type {Map<string, Uint8Array>} */
  const nets = new Map();
  /** @type {Instance | undefined} */
  let spare;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {string} request */
  async function run(request) {
    const instance = spare ?? (await Instance.start(module, nets));
    spare = undefined; // and so it stays after a trap, which may leave the heap in any state
    const outcome = instance.respond(request, crypto.getRandomValues(new BigUint64Array(1))[0]);
    if (instance.size <= MOST_BYTES_KEPT) spare = instance;
    return outcome;
  }

  /**
   * @param {string} request
   * @param {string} [fresh] the net that has just been read for it
   * @returns {Promise<any>}
   */
  async function answer(request, fresh) {
    const outcome = await attempt("the engine stopped", "failed", () => run(request));
    if ("needs" in outcome) {
      const path = `nets/${outcome.needs}.safetensors`;
      nets.set(outcome.needs, await attempt(`cannot load ${path}`, "failed", () => bytesOf(path)));
      return answer(request, outcome.needs);
    }
    const { error } = outcome.reply;
    if (error === undefined) return outcome.reply;
    // The engine names a net that it cannot use. The next reading may come whole.
    const damaged = fresh && error.includes(`${fresh}: `) && nets.delete(fresh);
    throw new KibitzError(error, damaged || outcome.failed ? "failed" : "bad_request");
  }

  return {
    async ask(/** @type {string} */ action, /** @type {unknown} */ fields = {}) {
      const request = await attempt("bad request", "bad_request", () =>
        writeRequest(action, fields ?? {}),
      );
      const reply = queue.then(() => answer(request));
      queue = reply.catch(() => {});
      return reply;
    },
  };
}
