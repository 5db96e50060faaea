// The site's files in the browser's cache. The build lists them in files.json. Each is kept under
// PATH?HASH, so versions share what has not changed, and service-worker.js serves the version whose
// list is kept under files.json.

import { download } from "../../bindings/wasm/download.js";

/** @typedef {{path: string, hash: string, bytes: number}} SiteFile */

export const LIST = "files.json";
// One host may have several copies of the site.
const NAME = `kibitz ${new URL(".", location.href)}`;
/** @type {Record<string, string>} what a browser will not take under another type */
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

/** The host has another version of a file than the one listed. */
export class Outdated extends Error {}

/** Browsers have the cache only for HTTPS and localhost, and may refuse it even there. */
export async function openCache() {
  return globalThis.caches?.open(NAME).catch(() => undefined);
}

/** @param {SiteFile} file */
export function keyOf({ path, hash }) {
  return new URL(`${path}?${hash}`, location.href).href;
}

/** @param {SiteFile} file */
export function isNet({ path }) {
  return path.startsWith("engine/nets/");
}

/**
 * @param {string} list the text of a files.json
 * @returns {SiteFile[]}
 */
export function filesIn(list) {
  return Object.entries(JSON.parse(list)).map(([path, file]) => ({ path, ...file }));
}

/** @param {"in use" | "latest"} version */
export async function fetchList(version) {
  const address = version === "latest" ? `${LIST}?latest` : LIST;
  return new TextDecoder().decode(await download(address, () => {}, { cache: "no-cache" }));
}

/**
 * @param {SiteFile} file
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function isRight({ path, hash }, bytes) {
  // Some hosts add to HTML, so the build writes the version's hash into it.
  if (path.endsWith(".html")) return new TextDecoder().decode(bytes).includes(hash);
  if (!isSecureContext) return true; // there is no SHA-256 then, and nothing is kept
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === hash;
}

/**
 * Fails with Outdated if the host has another version.
 * @param {SiteFile} file
 * @param {{signal?: AbortSignal, onProgress?: (loaded: number) => void}} [options]
 */
export async function fetchFile(file, { signal, onProgress = () => {} } = {}) {
  // The browser most likely has what the page has just loaded.
  if (/\.(js|css|svg)$/.test(file.path)) {
    const asked = download(file.path, onProgress, { signal, cache: "force-cache" });
    const loaded = await asked.catch(() => undefined);
    if (loaded && (await isRight(file, loaded))) return loaded;
  }
  const bytes = await download(keyOf(file), onProgress, { signal, cache: "no-cache" });
  if (await isRight(file, bytes)) return bytes;
  throw new Outdated(`${file.path} is not of this version`);
}

/**
 * @param {Cache} cache
 * @param {SiteFile} file
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function keepFile(cache, file, bytes) {
  const type = TYPES[file.path.split(".").pop() ?? ""] ?? "application/octet-stream";
  return cache.put(keyOf(file), new Response(bytes, { headers: { "Content-Type": type } }));
}

/** @param {Cache} cache */
export async function keptKeys(cache) {
  return (await cache.keys()).map(({ url }) => url);
}
