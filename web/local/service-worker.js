// Answers the page from the version that offline.js has put in the browser's cache, if there is
// one. It fetches nothing ahead itself: Firefox stops a worker that is busy for a minute. The build
// puts this at the top of the site.

/** @type {any} */
const worker = self;
const SCOPE = worker.registration.scope;
const IN_CACHE = { cacheName: `kibitz ${SCOPE}` }; // laid out as cache.js says
const LIST = "files.json";

/**
 * While no version is whole, what the browser has may be of several, and is only the last resort.
 * @param {Request} request
 * @param {string} path
 */
async function answerFromHost(request, path) {
  try {
    return await fetch(request, request.cache === "default" ? { cache: "no-cache" } : {});
  } catch {
    return (await caches.match(path, { ...IN_CACHE, ignoreSearch: true })) ?? Response.error();
  }
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const list = await caches.match(LIST, IN_CACHE);
  if (!list) return answerFromHost(request, path);
  if (path === LIST) return list;
  const file = (await list.json())[path];
  return (file && (await caches.match(`${path}?${file.hash}`, IN_CACHE))) ?? fetch(request);
}

async function countTabs() {
  /** @type {{url: string}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.filter(({ url }) => url.startsWith(SCOPE)).length;
}

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(countTabs().then((tabs) => event.ports[0]?.postMessage(tabs)));
worker.onfetch = (/** @type {any} */ event) => {
  const { url, mode, method } = event.request;
  const { origin, pathname, search } = new URL(url);
  // The page's own downloads have a query, and go straight to the host.
  if (method !== "GET" || !url.startsWith(SCOPE) || (search && mode !== "navigate")) return;
  event.respondWith(answer(event.request, (origin + pathname).slice(SCOPE.length) || "index.html"));
};
