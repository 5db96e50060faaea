// What the page keeps in the browser. Each key holds JSON, and starts with the format's version.

const PREFIX = "kibitz.1.";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback for a key that is missing or unreadable
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * False if the browser's storage is full or switched off.
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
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
