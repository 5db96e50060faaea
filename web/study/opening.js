// Opening a record that is pasted, typed or in a file.

import { Refusal, request } from "../backend.js";
import { button, field, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { slimLog } from "./log-text.js";
import { Problem } from "./parts.js";
import { commentsOf } from "./past.js";

/** @import { State } from "../types.js" */

const MOST_KIB = 32; // so that it fits a link and a message
const MOST_FILE_KIB = 1024; // of a log, before it is slimmed
const EXAMPLE = "game: durak\ntrump: H\nhand1: AD 6H 10S\nhand2: KD JH AS";

/**
 * @typedef {object} Opened
 * @property {State} last
 * @property {number} [own] the seat that saved it, or the only one whose hand it shows
 * @property {string[]} names by seat, as far as its comments give them
 * @property {number} [time]
 */
/**
 * @typedef {(record: string, seat: number, opened: Opened) => string | Promise<string>} Destination
 *   gives the address to go to
 */

/**
 * The records that `follow` ended before this one.
 * @param {string} record
 */
export function earlierParts(record) {
  return [...record.matchAll(/# earlier: (.*)/g)].map((match) => match[1]);
}

/**
 * @param {Blob} content
 * @param {number} size in KiB
 */
function checkSize(content, size) {
  if (content.size <= size * 1024) return;
  throw new Refusal(t("The page opens records of up to {size} KiB", { size }), "too_long");
}

/**
 * Unlike File.text, a FileReader knows UTF-16 by its byte order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function readText(file) {
  checkSize(file, MOST_FILE_KIB);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(t("The file cannot be read"), "unreadable"));
    reader.readAsText(file);
  });
}

/**
 * The engine's own record of a text, which may be another program's log, and where that leads.
 * @param {string} text
 * @param {Destination} destination
 */
async function addressFor(text, destination) {
  checkSize(new Blob([text]), MOST_FILE_KIB);
  const sent = slimLog(text);
  checkSize(new Blob([sent]), MOST_KIB);
  const plain = (await request("import", { record: sent })).record;
  const record =
    plain +
    earlierParts(text)
      .map((part) => `# earlier: ${part}\n`)
      .join("");
  /** @type {[State, {hands?: unknown[]}]} */
  const [last, { hands = [] }] = await Promise.all([
    request("state", { record, recent: 0 }),
    request("state", { record, open: true, ply: 0 }),
  ]);
  const { seat = 0, names, time } = commentsOf(text);
  const shown = hands.flatMap((hand, i) => (hand ? i + 1 : []));
  const own = seat > 0 && seat <= last.seats ? seat : shown.length === 1 ? shown[0] : undefined;
  return destination(record, own ?? shown[0] ?? 1, { last, own, names, time });
}

/**
 * A form that goes to `destination` with a sound record. A wrong one stays in it, with the cause.
 * @param {Destination} destination
 * @param {string} [text]
 * @param {Problem} [problem]
 */
export function recordForm(destination, text = "", problem = new Problem()) {
  const box = h(
    "textarea",
    { rows: 7, spellcheck: "false", placeholder: EXAMPLE, autofocus: true },
    text,
  );
  const open = async () => {
    const address = await addressFor(box.value, destination);
    box.closest("dialog")?.close();
    // The browser tells of no change if the address is the same.
    if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = address;
  };
  const openFile = async () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    box.value = await readText(file);
    await open();
  };
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => problem.guard(openFile),
  });
  return h(
    "div",
    { class: "stack study-record" },
    field(t("Paste a record or a position"), box),
    problem.element,
    h(
      "div",
      { class: "row" },
      button(t("Open"), () => problem.guard(open), { look: "primary" }),
      button(t("Choose a file"), () => picker.click()),
      picker,
    ),
  );
}

/**
 * @param {Destination} destination
 * @param {() => string} [text] what the form starts with
 */
export function openRecordButton(destination, text) {
  const open = () => openDialog(t("Open a record"), recordForm(destination, text?.()));
  return button(t("Open a record"), open, { icon: "file", look: "small study-tool" });
}
