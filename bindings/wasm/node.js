// The package in Node.

import { webcrypto } from "node:crypto";
import { readFile } from "node:fs/promises";
import { openEngine } from "./engine.js";

export { KibitzError } from "./engine.js";

const HERE = import.meta.url; // apart from `new URL`, as in web.js

/** @type {typeof import("./types.js").load} */
export function load({ read, onProgress } = {}) {
  /** @param {string} path */
  async function readOwn(path) {
    const bytes = await readFile(new URL(path, HERE));
    onProgress?.({ path, loaded: bytes.length, total: bytes.length });
    return bytes;
  }
  return openEngine({ read: read ?? readOwn, crypto: webcrypto });
}
