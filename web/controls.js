// Controls and messages that all pages share. Their look is in style/controls.css.

import { DOUBLE_TAP_MS, h, part } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

const TOAST_MS = 4000;
const SPOKEN_LINES = 8;

/**
 * If `action` fails, the error is shown. Until it has ended, the button does not act again.
 * @param {string} label
 * @param {() => unknown} action
 * @param {object} [options]
 * @param {string} [options.look] any of "primary", "quiet", "small" and "icon-only"
 * @param {IconName} [options.icon]
 * @param {string} [options.key] for keepingFocus
 * @param {boolean} [options.disabled]
 * @param {boolean} [options.repeats] it is meant to be pressed in quick succession
 */
export function button(label, action, { look = "", icon: name, key, disabled, repeats } = {}) {
  const attributes = { type: "button", class: `button ${look}`, "data-key": key, disabled };
  const onclick = async () => {
    if (element.hasAttribute("aria-busy")) return;
    if (!repeats) element.setAttribute("aria-busy", "true");
    await attempt(action).finally(() => element.removeAttribute("aria-busy"));
  };
  const element = h(
    "button",
    { ...attributes, "data-repeats": repeats, title: name && label, onclick },
    name && icon(name),
    h("span", { class: "button-label" }, label),
  );
  return element;
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {{name: string, label: string}[]} values
 * @param {string} chosen
 * @param {(name: string) => void} onChoose
 */
export function segments(legend, values, chosen, onChoose) {
  const group = `group-${Math.random()}`;
  const radios = values.map(({ name, label }) => {
    const radio = { type: "radio", name: group, value: name, checked: name === chosen };
    const input = h("input", { ...radio, onchange: () => onChoose(name) });
    return h("label", {}, input, h("span", {}, label));
  });
  const row = h("div", { class: "segments" }, radios);
  return h("fieldset", { class: "field" }, h("legend", {}, legend), row);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(label, checked, onChange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => attempt(() => onChange(input.checked)));
  return h("label", { class: "check" }, input, capitalised(label));
}

/**
 * If `action` fails, the error is shown.
 * @param {string} look its class
 * @param {() => unknown} action
 * @param {...(Child | Child[])} content
 */
export function form(look, action, ...content) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(action);
  };
  return h("form", { class: look, onsubmit }, ...content);
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * Opens a modal dialog, which goes away when it is closed or the page changes.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const close = button(t("Close"), () => dialog.close(), {
    icon: "close",
    look: "quiet icon-only",
  });
  const opened = performance.now();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (event) =>
        event.target === dialog && event.timeStamp - opened > DOUBLE_TAP_MS && dialog.close(),
    },
    h("div", { class: "stack" }, h("header", {}, h("h2", {}, title), close), ...content),
  );
  part("page").append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before doing what cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} label of the button that agrees
 * @param {() => unknown} action
 */
export function confirmThen(question, consequence, label, action) {
  const agree = () => {
    dialog.close();
    return action();
  };
  const buttons = [
    button(t("Cancel"), () => dialog.close()),
    button(label, agree, { look: "primary" }),
  ];
  const dialog = openDialog(
    question,
    h("p", {}, consequence),
    h("div", { class: "choice" }, buttons),
  );
}

/**
 * Shows a short message for a few seconds.
 * @param {Child | Child[]} text
 */
export function toast(text) {
  const message = h("p", { class: "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  // A modal dialog would hide anything that lies outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/**
 * Runs an action, and shows why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
    if (!(error instanceof Error && "code" in error)) throw error; // a fault, not a refusal
  }
}

/**
 * The engine ends some refusals with the option to type, as in "(needs transfer=on)". On the page
 * nobody types options, so that is left out.
 * @param {unknown} error
 */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return capitalised(message.replace(/ ?[(（][^()（）]*\w=\w[^()（）]*[)）]$/, ""));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Says something to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  const log = part("spoken");
  log.append(h("p", {}, text));
  if (log.children.length > SPOKEN_LINES) log.firstElementChild?.remove();
}
