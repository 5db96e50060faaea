// The cards' pictures. Their indexes are Latin, so Russian and Chinese ones are drawn over them.

import { h } from "../dom.js";
import { language } from "../i18n.js";

const RETRY_MS = 1500; // after a picture has failed to load

const KING = "M-110-86h36M-107-66h30M-112-45h40M-92-86v41"; // 王
/**
 * By language and the start of a file's name: the strokes of an index, in the picture's units.
 * Strokes look the same on every device, which letters of a font do not.
 * @type {Record<string, Record<string, string>>}
 */
const INDEXES = {
  ru: {
    J: "M-104-153v50h14a13.5 13.5 0 0 0 0-27h-14m0-23h12a11.5 11.5 0 0 1 0 23", // В
    Q: "M-109-102v-9h34v9M-81-111v-42h-18c0 22-1 32-6 42", // Д
    A: "M-108-153h32M-92-153v50", // Т
  },
  zh: {
    BJ: `M-92-151v46l-6-2M-104-138q-2 12-8 20M-81-138q6 9 8 20${KING}`, // 小王
    RJ: `M-111-136h38M-92-151c0 22-3 36-19 47M-91-133q4 19 18 29${KING}`, // 大王
  },
};

/** @type {Map<string, string>} by language and file: the pictures that have been drawn over */
const drawn = new Map();

/** @param {string} file */
function addressOf(file) {
  return `cards/${file}.svg`;
}

/**
 * @param {string} file
 * @param {string} strokes
 */
async function withIndex(file, strokes) {
  const reply = await fetch(addressOf(file));
  if (!reply.ok) throw new Error(reply.statusText);
  const colour = /[HD]$|^RJ/.test(file) ? "#cf1f2e" : "#17191f";
  const height = file.endsWith("J") ? 210 : 65; // a joker's index runs down its side
  const blank = `<rect x="-116" y="-161" width="47" height="${height}" rx="5"/>`;
  const pen = `stroke="${colour}" stroke-width="7" stroke-linecap="round" stroke-linejoin="round"`;
  const index = `<g fill="#fff">${blank}<path d="${strokes}" fill="none" ${pen}/></g>`;
  const both = `${index}<g transform="rotate(180)">${index}</g></svg>`;
  return `data:image/svg+xml,${encodeURIComponent((await reply.text()).replace("</svg>", both))}`;
}

/**
 * @param {HTMLImageElement} image
 * @param {string} file
 */
function load(image, file) {
  const indexes = INDEXES[language()] ?? {};
  const strokes = indexes[file] ?? indexes[file.slice(0, -1)];
  const key = `${language()} ${file}`;
  const retry = () => setTimeout(() => image.isConnected && load(image, file), RETRY_MS);
  image.onerror = retry;
  if (!strokes || drawn.has(key)) image.src = drawn.get(key) ?? addressOf(file);
  else withIndex(file, strokes).then((address) => drawn.set(key, (image.src = address)), retry);
}

/** @param {string} file its name in web/cards/, without the ending */
export function picture(file) {
  const image = h("img", { class: "face", alt: "", draggable: "false", "data-picture": file });
  load(image, file);
  return image;
}
