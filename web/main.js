// Starts the page: the language, the top bar and the route.

import { listen } from "./backend.js";
import { attempt } from "./controls.js";
import { fill, h, keepingFocus, part } from "./dom.js";
import { LANGUAGES, chooseLanguage, language, loadLanguage, t } from "./i18n.js";
import { currentAddress, href, showPage } from "./router.js";
import { routes } from "./routes.js";

function languageMenu() {
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, lang: value, selected: value === language() }, name),
  );
  const onchange = () => attempt(() => chooseLanguage(menu.value).then(draw));
  /** @type {HTMLSelectElement} */
  const menu = h("select", { "aria-label": t("Language"), "data-key": "lang", onchange }, options);
  return menu;
}

function draw() {
  const here = currentAddress().name;
  const links = routes.map(
    ({ name, menu }) =>
      menu && h("a", { href: href(name), "aria-current": name === here && "page" }, menu()),
  );
  const logo = h("img", { src: "icon.svg", alt: "" });
  const brand = h("a", { class: "brand", href: href("") }, logo, "Kibitz");
  keepingFocus(part("top"), () => fill(part("top"), brand, h("nav", {}, links), languageMenu()));
  showPage(routes);
}

const offline = h("p", { class: "offline", role: "status" });
document.body.append(offline);
listen("link", (up) => fill(offline, !up && t("No connection. Trying again…")));

await attempt(loadLanguage);
addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
  part("page").focus({ preventScroll: true });
});
draw();
