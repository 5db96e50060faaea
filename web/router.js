// Hash routes, such as #/room/ID and #/analyse?record=..., which work on any host and path.

import { listen } from "./backend.js";
import { messageOf } from "./controls.js";
import { fill, h, part } from "./dom.js";
import { t } from "./i18n.js";

/**
 * @typedef {object} Visit
 * @property {string} rest the path after the route's name
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left
 */
/** @typedef {(root: HTMLElement, visit: Visit) => void | Promise<void>} Page draws into `root` */
/**
 * @typedef {object} Route
 * @property {string} name
 * @property {() => Promise<Page>} load
 * @property {() => string} [menu] its label in the top bar, if it has one
 */

let leaving = new AbortController();

/**
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} [query]
 */
export function href(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = String(new URLSearchParams(given.map(([key, value]) => [key, String(value)])));
  return `#/${path}${search && "?"}${search}`;
}

/**
 * Changes the address, and leaves the page as it is.
 * @param {string} address from href
 */
export function setAddress(address) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds; a later one puts the address right.
  }
}

export function currentAddress() {
  const [, name, rest, search] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { name, rest, query: new URLSearchParams(search) };
}

/**
 * Draws the page that the address names, or the first route's.
 * @param {Route[]} routes
 */
export async function showPage(routes) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const { name, rest, query } = currentAddress();
  const route = routes.find((each) => each.name === name) ?? routes[0];
  const root = h("div", { class: "page" });
  fill(part("page"), root);
  document.body.dataset.page = route.name;
  document.title = route.menu && route.name ? `${route.menu()} · Kibitz` : "Kibitz";
  try {
    const page = await route.load().catch(() => {
      // A browser does not fetch a module again once that has failed.
      listen("link", (up) => up && location.reload(), signal);
      throw new Error(t("The connection was lost"));
    });
    if (!signal.aborted) await page(root, { rest, query, signal });
  } catch (error) {
    showFailure(root, error);
  }
}

/**
 * Replaces a page with the reason why it cannot be shown.
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showFailure(root, error) {
  const home = h("a", { class: "button primary", href: href("") }, t("To the front page"));
  const reason = h("p", { role: "alert" }, messageOf(error));
  root.className = "page";
  fill(root, h("div", { class: "panel stack failure" }, reason, home));
}
