// Passing a link on: by the clipboard, the share sheet or a QR code.

import { request } from "./backend.js";
import { button, field, openDialog, toast } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

/** @import { Child } from "./dom.js" */

const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;
const QR_MARGIN = 4; // modules, as readers need

/** @param {string} route from href */
export function fullAddress(route) {
  return location.origin + location.pathname + route;
}

/** @param {string} address */
export async function qrCode(address) {
  /** @type {{rows: string[]}} */
  const { rows } = await request("qr", { text: address });
  const size = rows.length + 2 * QR_MARGIN;
  const canvas = h("canvas", {
    class: "qr",
    width: size,
    height: size,
    role: "img",
    "aria-label": t("QR code"),
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "#000";
  rows.forEach((row, y) =>
    [...row].forEach((dark, x) => dark === "1" && pen.fillRect(x + QR_MARGIN, y + QR_MARGIN, 1, 1)),
  );
  return canvas;
}

/** @param {string} url */
async function share(url) {
  try {
    await navigator.share({ title: "Kibitz", url });
  } catch (error) {
    // The sheet was closed, or is open already.
    if (!(
      error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)
    ))
      throw error;
  }
}

/**
 * The old way to copy, which takes what is selected.
 * @param {string} text
 */
function copySelected(text) {
  const focused = document.activeElement;
  const box = h("textarea", { class: "unseen", readonly: true }, text);
  // Nothing outside a modal dialog can be selected.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(box);
  box.select();
  box.setSelectionRange(0, text.length); // iOS selects nothing without it
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/**
 * To be called in a tap. If the browser refuses, the link is shown for the player to copy.
 * @param {string} address
 */
export async function copyLink(address) {
  // A page on the local network is no secure context, and so has no navigator.clipboard.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(address).then(
        () => true,
        () => false,
      )
    : copySelected(address);
  if (copied) return toast(t("The link is copied"));
  const link = linkInput(address);
  openDialog(t("Copy"), field(t("Copy link"), link));
  link.focus();
}

/** @param {string} address */
function linkInput(address) {
  const link = h("input", { readonly: true, value: address });
  link.addEventListener("focus", () => link.select());
  return link;
}

/**
 * @param {string} label
 * @param {string} address
 * @param {...Child} more buttons
 */
export function linkBox(label, address, ...more) {
  const look = "small";
  const warning = t(
    "It opens only on this computer. For others, use the address from kibitz serve --lan.",
  );
  return h(
    "div",
    { class: "invitation" },
    field(label, linkInput(address)),
    "share" in navigator && button(t("Share"), () => share(address), { icon: "share", look }),
    button(t("Copy"), () => copyLink(address), { icon: "link", look }),
    more,
    LOOPBACK.test(location.hostname) && h("p", { class: "muted" }, warning),
  );
}
