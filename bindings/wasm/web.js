// The package in a browser's page or worker.

import { openEngine } from "./engine.js";

export { KibitzError } from "./engine.js";

/** @param {string} path */
async function fetchOwn(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status} from ${response.url}`);
  return response.arrayBuffer();
}

/** @type {typeof import("./types.js").load} */
export const load = ({ read = fetchOwn } = {}) => openEngine({ read, crypto });
