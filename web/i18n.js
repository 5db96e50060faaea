// The page's language. The build makes lang/*.json from the PO files.

import { load, save } from "./storage.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", ru: "Русский", zh: "中文" };

let current = "en";
/** @type {Record<string, string>} */
let texts = {};

export function language() {
  return current;
}

/** Takes up the language that was chosen last or, at first, the browser's. */
export async function loadLanguage() {
  const wanted = [load("language", ""), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  await useLanguage(wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en");
}

/** @param {string} code */
export async function chooseLanguage(code) {
  await useLanguage(code);
  save("language", code);
}

/** @param {string} code */
async function useLanguage(code) {
  texts = code === "en" ? {} : await (await fetch(`lang/${code}.json`)).json();
  current = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
}

/**
 * Translates a text, and fills in each `{name}`. The text must be written out in the call, in
 * double quotes, for the tests to find it; and the call must wait until something is drawn.
 * @param {string} english
 * @param {Record<string, string | number>} [values]
 */
export function t(english, values = {}) {
  return (texts[english] || english).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * "a, b and c", as the language writes a list.
 * @param {string[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat(current).format(items);
}

/**
 * "a, b, c", with the language's own comma.
 * @param {string[]} items
 */
export function commaList(items) {
  return new Intl.ListFormat(current, { style: "narrow" }).format(items);
}

/**
 * "label: value", with the language's own colon.
 * @param {string} label
 * @param {string | number} value
 */
export function labelled(label, value) {
  return t("{label}: {value}", { label, value });
}
