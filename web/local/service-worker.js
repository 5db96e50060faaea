// Keeps every file of the site, the nets too, so that any game can be played offline. A version
// is used only once all of it is there, and never mixed with another. The build puts this at the
// top of the site and fills in HASHES, so it changes whenever any file does.

/** @type {Record<string, string>} the SHA-256 of each file, by its path */
const HASHES = {};

/** @type {any} */
const worker = self;
const SCOPE = worker.registration.scope;
// One host may have several copies of the site.
const CACHE = `kibitz ${SCOPE}`;

/**
 * Versions share the files that have not changed.
 * @param {string} path
 */
const keyOf = (path) => new URL(`${path}?${HASHES[path]}`, SCOPE).href;

/** @param {ArrayBuffer} bytes */
async function hashOf(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Cache} cache
 * @param {string} path
 */
async function keep(cache, path) {
  if (await cache.match(keyOf(path))) return;
  const response = await fetch(path, { cache: "no-cache" });
  const bytes = await response.arrayBuffer();
  // A wrong file means that the host is halfway through an update. Some hosts add to HTML.
  const right = path.endsWith(".html") || (await hashOf(bytes)) === HASHES[path];
  if (!response.ok || !right) throw new Error(`${path} is not of this version`);
  // A copy, since a page may not be answered with a response that was redirected.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await cache.put(keyOf(path), new Response(bytes, { headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(HASHES).map((path) => keep(cache, path)));
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(HASHES).map(keyOf));
  // What a still newer version is fetching must stay.
  const old = worker.registration.installing ? [] : await cache.keys();
  await Promise.all(old.map((request) => wanted.has(request.url) || cache.delete(request)));
  await worker.clients.claim();
}

// Other tabs would be left with scripts of the old version.
async function takeOverIfAlone() {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(SCOPE)).length <= 1) await worker.skipWaiting();
}

/** @param {any} event */
function answer(event) {
  const address = new URL(event.request.url);
  const path = (address.origin + address.pathname).replace(SCOPE, "") || "index.html";
  if (!Object.hasOwn(HASHES, path)) return;
  const kept = caches.match(keyOf(path), { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOverIfAlone());
worker.onfetch = answer;
