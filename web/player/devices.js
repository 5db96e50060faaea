// Carrying the player to another device by a link, and revoking such links.

import { greet, request } from "../backend.js";
import { button, confirmThen, field, form, openDialog, toast } from "../controls.js";
import { fill, h } from "../dom.js";
import { language, t } from "../i18n.js";
import { href } from "../router.js";
import { fullAddress, linkBox, qrCode } from "../sharing.js";
import { keepSecret, me } from "../sign-in.js";
import { save } from "../storage.js";
import { linkButton, section } from "../study/parts.js";
import { NAME_LENGTH } from "./nickname.js";

/** @typedef {{device: string, name: string, time: number}} Device */

/**
 * @param {Device} device
 * @param {() => Promise<void>} refresh
 */
function deviceRow({ device, name, time }, refresh) {
  const since = new Date(1000 * time).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const own = device === me.device;
  const revoke = () =>
    confirmThen(
      t("Unlink this device?"),
      t("Its link stops working, and it no longer plays as you."),
      t("Unlink"),
      () => request("revoke", { device }).then(refresh),
    );
  return h(
    "li",
    {},
    h(
      "span",
      { class: "who" },
      h("bdi", { class: "name" }, name || t("Device")),
      h("small", {}, own ? t("this device") : since),
    ),
    !own && button(t("Unlink"), revoke, { look: "small" }),
  );
}

/** @param {string} name */
async function openLink(name) {
  const { secret } = await request("link", { name }, { once: true });
  const address = fullAddress(href(`link/${secret}`));
  openDialog(
    t("Link a device"),
    await qrCode(address),
    linkBox(t("Open this link on your other device"), address),
    h(
      "p",
      {},
      t("Whoever has it can play as you, until you unlink it. Do not send it to friends."),
    ),
  );
}

export async function devicesPanel() {
  const list = h("ul", { class: "seats" });
  const name = h("input", { maxlength: NAME_LENGTH, dir: "auto", autocomplete: "off" });
  const submit = h("button", { class: "button primary" }, t("Link a device"));
  async function refresh() {
    /** @type {{devices: Device[]}} */
    const { devices } = await request("devices");
    fill(
      list,
      devices.map((device) => deviceRow(device, refresh)),
    );
  }
  async function link() {
    submit.disabled = true;
    await openLink(name.value).finally(() => (submit.disabled = false));
    name.value = "";
    await refresh();
  }
  await refresh();
  return section(
    t("Devices"),
    h(
      "p",
      { class: "muted" },
      t(
        "Your seats, games and ratings belong to this browser. " +
          "Link another to have them there too, and to keep them if this one is cleared.",
      ),
    ),
    list,
    form("entry", link, field(t("A name for the new device"), name), submit),
  );
}

/** @type {import("../router.js").Page} */
export async function linkPage(root, { rest: secret }) {
  const [{ games }, { rooms }] = await Promise.all([
    request("history", { limit: 1 }),
    request("rooms"),
  ]);
  async function become() {
    const { nickname } = await request("hello", { secret });
    keepSecret(secret);
    save("nickname", nickname);
    await greet();
    toast(t("This device is linked"));
    location.replace(href("player"));
  }
  if (secret === me.secret) return location.replace(href("player"));
  const loss = t(
    "This browser has a player already, with seats or past games. " +
      "They will be out of reach here, unless that player is linked to another device.",
  );
  fill(
    root,
    h(
      "div",
      { class: "panel stack failure" },
      h("h2", {}, t("Link this device?")),
      h(
        "p",
        {},
        t("You will play here as the player who made this link. Go on only if that is you."),
      ),
      games.length + rooms.length > 0 && h("p", { class: "study-problem" }, loss),
      button(t("Link this device"), become, { look: "primary" }),
      linkButton(t("Cancel"), href(""), "quiet"),
    ),
  );
}
