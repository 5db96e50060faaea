// One running copy of kibitz.wasm: the other half of exports.c, and the little of WASI it needs.

const WASI_OK = 0;
const WASI_NO_SUCH_FILE = 8;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} allocate
 * @property {(address: number) => void} release
 * @property {(request: number, length: number, seed: bigint) => number} respond
 * @property {() => number} failed
 */

/**
 * What came of a request: the reply, or the name of a net that has to be fetched first.
 * @typedef {{reply: any, failed: boolean} | {needs: string}} Outcome
 */

export class Instance {
  /** @type {Exports} */
  #exports = /** @type {any} */ (null);
  /** @type {string | undefined} */
  #needs;

  /**
   * @param {WebAssembly.Module} module
   * @param {Map<string, Uint8Array>} nets by name; more may be added later
   */
  static async start(module, nets) {
    const own = new Instance();
    const { exports } = await WebAssembly.instantiate(module, own.#imports(nets));
    own.#exports = /** @type {Exports} */ (exports);
    own.#exports._initialize();
    return own;
  }

  /** The bytes that it holds. They never get fewer. */
  get size() {
    return this.#exports.memory.buffer.byteLength;
  }

  /**
   * If this throws, the instance is of no more use.
   * @param {string} request
   * @param {bigint} seed for a request that brings none
   * @returns {Outcome}
   */
  respond(request, seed) {
    const { allocate, release, respond, failed } = this.#exports;
    const bytes = new TextEncoder().encode(request);
    const input = allocated(allocate(bytes.length));
    this.#bytesAt(input).set(bytes);
    this.#needs = undefined;
    const output = allocated(respond(input, bytes.length, seed));
    const reply = JSON.parse(this.#textAt(output));
    release(input);
    release(output);
    return this.#needs ? { needs: this.#needs } : { reply, failed: Boolean(failed()) };
  }

  /**
   * A fresh view each time, as growing the memory empties the old ones.
   * @param {number} address which WebAssembly gives as negative from 2 GiB up
   */
  #bytesAt(address) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0);
  }

  /** @param {number} address */
  #textAt(address) {
    const bytes = this.#bytesAt(address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {Map<string, Uint8Array>} nets */
  #imports(nets) {
    /** @param {number} address */
    const netNamed = (address) => {
      const name = this.#textAt(address);
      if (!nets.has(name)) this.#needs = name;
      return nets.get(name) ?? new Uint8Array();
    };
    /** @type {(clock: number, precision: bigint, to: number) => number} */
    const clock_time_get = (_clock, _precision, to) => {
      const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
      new DataView(this.#exports.memory.buffer).setBigUint64(to >>> 0, nanoseconds, true);
      return WASI_OK;
    };
    // The C library links these for its printf family; the engine prints nothing.
    const noFile = () => WASI_NO_SUCH_FILE;
    return {
      host: {
        net_size: (/** @type {number} */ name) => netNamed(name).length,
        copy_net: (/** @type {number} */ name, /** @type {number} */ to) =>
          this.#bytesAt(to).set(netNamed(name)),
      },
      wasi_snapshot_preview1: {
        clock_time_get,
        fd_close: noFile,
        fd_seek: noFile,
        fd_write: noFile,
      },
    };
  }
}

/** @param {number} address */
function allocated(address) {
  if (!address) throw new RangeError("out of memory");
  return address;
}
