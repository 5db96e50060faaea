// The package in Node.

import { webcrypto } from "node:crypto";
import { readFile } from "node:fs/promises";
import { openEngine } from "./engine.js";

export { KibitzError } from "./engine.js";

/** @param {string} path */
const readOwn = (path) => readFile(new URL(path, import.meta.url));

/** @type {typeof import("./types.js").load} */
export const load = ({ read = readOwn } = {}) => openEngine({ read, crypto: webcrypto });
