// The menu of languages, which the top bar and the room both have.

import { attempt } from "./controls.js";
import { h } from "./dom.js";
import { LANGUAGES, chooseLanguage, language, t } from "./i18n.js";

/** A choice sends "kibitz-language" to the window, on which the page is drawn again. */
export function languageMenu() {
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, lang: value, selected: value === language() }, name),
  );
  const onchange = () =>
    attempt(async () => {
      await chooseLanguage(menu.value);
      dispatchEvent(new Event("kibitz-language"));
    });
  /** @type {HTMLSelectElement} */
  const menu = h("select", { "aria-label": t("Language"), "data-key": "lang", onchange }, options);
  return menu;
}
