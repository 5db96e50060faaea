// Keeps the site in the browser's cache, for service-worker.js to serve offline. A version is used
// only once it is whole: all its files but the nets, and those nets that the player had before.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { LIST, fetchList, filesIn, isNet, keptKeys, keyOf, openCache } from "./cache.js";
import { keepAhead, megabytes, ownFiles, readFile } from "./downloads.js";
import { Refusal } from "./refusal.js";

const NEXT = "next-files.json"; // the list of a whole version that waits for a reload

/** @type {Promise<unknown> | undefined} */
let filling;

/**
 * @param {Cache} cache
 * @param {string} key
 */
async function keptText(cache, key) {
  return (await cache.match(key))?.text();
}

/**
 * Makes a version the one in use, and drops all else.
 * @param {Cache} cache
 * @param {string} list
 */
async function use(cache, list) {
  await cache.put(LIST, new Response(list));
  const wanted = new Set([new URL(LIST, location.href).href, ...filesIn(list).map(keyOf)]);
  await Promise.all((await keptKeys(cache)).map((key) => wanted.has(key) || cache.delete(key)));
}

/**
 * Fetches what the cache lacks of the host's version.
 * @param {Cache} cache
 */
async function fillCache(cache) {
  const list = await fetchList("latest");
  const kept = await keptKeys(cache);
  const had = (/** @type {string} */ path) => kept.some((key) => key.includes(`/${path}?`));
  for (const file of filesIn(list))
    if (!kept.includes(keyOf(file)) && (!isNet(file) || had(file.path)))
      await keepAhead(cache, file);
  const inUse = await keptText(cache, LIST);
  if (inUse === list) await cache.delete(NEXT);
  else if (inUse) await cache.put(NEXT, new Response(list));
  else await use(cache, list);
}

/** What stops it, such as a host that is halfway through an upload, is left for the next time. */
async function refill() {
  const cache = await openCache();
  await (cache && fillCache(cache))?.catch(async (error) => {
    console.warn(error);
    // With no space for a second version, the player would be left with the old one for good.
    if (error.name === "QuotaExceededError") await cache?.delete(LIST);
  });
}

function refillSoon() {
  filling ??= refill().finally(() => (filling = undefined));
}

/** @param {ServiceWorker} worker */
function isOnlyTab(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("tabs", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data <= 1)));
}

/** Moves on to a version that is waiting, and then sees that the cache stays filled. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  const cache = workers && (await openCache());
  if (!cache) return;
  // Only now, as the page starts, when a reload loses nothing. Other tabs would be left with
  // scripts of the old version.
  const next = await keptText(cache, NEXT);
  if (next && workers.controller && (await isOnlyTab(workers.controller)))
    return use(cache, next).then(() => location.reload(), console.warn);
  workers.register("service-worker.js").catch(console.warn);
  addEventListener("online", refillSoon);
  document.addEventListener("visibilitychange", () => document.hidden || refillSoon());
  refillSoon();
}

async function missingNets() {
  const cache = await openCache();
  const kept = cache ? await keptKeys(cache) : [];
  return (await ownFiles()).filter((file) => isNet(file) && !kept.includes(keyOf(file)));
}

/** @param {HTMLElement} note */
async function describe(note) {
  if (!(await (await openCache())?.match(LIST))) await filling;
  if (!(await (await openCache())?.match(LIST))) return;
  const nets = await missingNets();
  if (!nets.length) return fill(note, t("Kibitz now works offline too"));
  async function fetchAll() {
    for (const { path } of nets) await readFile(path);
    await describe(note);
    if ((await missingNets()).length)
      throw new Refusal("failed", t("The browser has no room for all the games."));
  }
  const size = megabytes(nets.reduce((sum, { bytes }) => sum + bytes, 0));
  const all = button(t("Download all ({size} MB)", { size }), fetchAll, { look: "small" });
  fill(note, t("The games that you have played here work offline too."), all);
}

/** For the front page: what works offline, with a button that fetches the rest. */
export function offlineNote() {
  const note = h("p", { class: "offline-note row muted" });
  describe(note).catch(console.warn);
  return note;
}
