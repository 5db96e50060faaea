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
