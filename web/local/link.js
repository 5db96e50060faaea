// What the static site has in place of ../link.js: it answers the server's messages in the browser.

import { t } from "../i18n.js";
import { Refusal } from "./refusal.js";
import { askEngine, prepareBots } from "./engines.js";
import { keepOffline } from "./offline.js";
import { tellIfBehind } from "./saved.js";
import { Session } from "./session.js";

export { offlineNote } from "./offline.js";

export const shared = false;

/** @type {typeof import("../link.js").openLink} */
export function openLink({ onOpen, onMessage }) {
  let entered = "";
  const session = new Session((/** @type {any} */ message) => {
    const { id = "", game, phase } = message.room ?? {};
    if (id !== entered && phase === "playing") {
      prepareBots(game);
      tellIfBehind(id);
      entered = id;
    }
    onMessage(message);
  });

  /** @param {any} message */
  async function answer({ id, do: action, lang, ...fields }) {
    session.lang = lang ?? session.lang;
    try {
      const reply = await (session.answer(action, fields) ??
        askEngine(action, { ...fields, lang: session.lang }));
      return { id, ...reply };
    } catch (error) {
      if (error instanceof Refusal) return { id, error: error.message, code: error.code };
      console.error(error);
      return { id, error: t("Something went wrong"), code: "failed" };
    }
  }

  keepOffline();
  setTimeout(onOpen);
  return { send: (message) => answer(message).then(onMessage) };
}
