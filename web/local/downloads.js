// The engine and its nets, fetched when they are first needed, under a progress bar. A player waits
// for these, so whatever is fetched ahead gives way to them.

import { h } from "../dom.js";
import { decimal } from "../figures.js";
import { t } from "../i18n.js";
import { Outdated, fetchFile, fetchList, filesIn, keepFile, keyOf, openCache } from "./cache.js";
import { Refusal } from "./refusal.js";

/** @import { SiteFile } from "./cache.js" */

/** @type {Promise<SiteFile[]> | undefined} */
let own;
/** @type {Map<string, Promise<Uint8Array>>} by path */
const reading = new Map();
let ahead = new AbortController();

/** The files of the version that is running. */
export function ownFiles() {
  own ??= fetchList("in use").then(filesIn);
  own.catch(() => (own = undefined));
  return own;
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return decimal(bytes / 1e6, 1);
}

/** @param {SiteFile} file */
async function fetchInSight(file) {
  const [words, bar] = [h("span"), h("progress", { max: file.bytes })];
  const shown = h("label", { class: "downloading" }, words, bar);
  /** @param {number} loaded */
  const onProgress = (loaded) => {
    bar.value = loaded;
    const amounts = { loaded: megabytes(loaded), total: megabytes(file.bytes) };
    words.textContent = t("Loading the bots: {loaded} of {total} MB", amounts);
  };
  onProgress(0);
  document.body.append(shown);
  ahead.abort();
  return fetchFile(file, { onProgress }).finally(() => shown.remove());
}

/** @param {string} path */
async function readOnce(path) {
  const file = (await ownFiles()).find((it) => it.path === path);
  if (!file) throw new Outdated(path);
  const cache = await openCache();
  const kept = await cache?.match(keyOf(file));
  if (kept) return new Uint8Array(await kept.arrayBuffer());
  const bytes = await fetchInSight(file);
  // A full cache must not stop the game.
  if (cache) await keepFile(cache, file, bytes).catch(console.warn);
  return bytes;
}

/** @param {unknown} error */
function refuse(error) {
  console.warn(error);
  const message =
    error instanceof Outdated
      ? t("Kibitz is being updated. Reload the page in a minute.")
      : t("The bots for this game have not been downloaded yet. Check the connection.");
  return Promise.reject(new Refusal("failed", message));
}

/**
 * One of the site's files, from the cache or else the host; fails with a Refusal.
 * @param {string} path
 */
export function readFile(path) {
  const begin = () => readOnce(path).finally(() => reading.delete(path));
  if (!reading.has(path)) reading.set(path, begin());
  return /** @type {Promise<Uint8Array>} */ (reading.get(path)).catch(refuse);
}

/**
 * Puts a file in the cache, at a time when no player waits for another.
 * @param {Cache} cache
 * @param {SiteFile} file
 * @returns {Promise<void>}
 */
export async function keepAhead(cache, file) {
  while (reading.size) await Promise.allSettled(reading.values());
  if (ahead.signal.aborted) ahead = new AbortController();
  const { signal } = ahead;
  if (await cache.match(keyOf(file))) return;
  try {
    await keepFile(cache, file, await fetchFile(file, { signal }));
  } catch (error) {
    if (!signal.aborted) throw error;
    await keepAhead(cache, file);
  }
}
