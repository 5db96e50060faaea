// What the page keeps in the browser. Each key holds JSON, and starts with the format's version.

const PREFIX = "kibitz.1.";

/** @typedef {"localStorage" | "sessionStorage"} Area the second lasts as long as its tab */

/**
 * @template T
 * @param {string} key
 * @param {T} fallback for a key that is missing or unreadable
 * @param {Area} [area]
 * @returns {T}
 */
export function load(key, fallback, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * False if the browser's storage is full or switched off.
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 */
export function save(key, value, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * The keys that start with `start`, readable or not.
 * @param {string} start
 */
export function keys(start) {
  try {
    const found = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return found.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} key one that `keys` gave */
export function remove(key) {
  localStorage.removeItem(PREFIX + key);
}

let askedToPersist = false;

/** Asks the browser not to erase what is kept. Firefox puts the question to the player. */
export function persist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(console.warn);
  askedToPersist = true;
}
