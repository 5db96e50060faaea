// The package in a browser's page or worker.

import { download } from "./download.js";
import { openEngine } from "./engine.js";

export { KibitzError } from "./engine.js";

// Bundlers take `new URL(path, import.meta.url)` for an import, and warn that it is not fixed.
const HERE = import.meta.url;

/** @type {typeof import("./types.js").load} */
export function load({ read, onProgress } = {}) {
  /** @param {string} path */
  const fetchOwn = (path) =>
    download(new URL(path, HERE), (loaded, total) => onProgress?.({ path, loaded, total }));
  return openEngine({ read: read ?? fetchOwn, crypto });
}
