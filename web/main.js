// Starts the page: the language, the top bar and the route.

import { listen, shared } from "./backend.js";
import { attempt } from "./controls.js";
import { fill, h, keepingFocus, part } from "./dom.js";
import { loadLanguage, t } from "./i18n.js";
import { icon } from "./icons.js";
import { languageMenu } from "./language-menu.js";
import { currentAddress, href, showPage } from "./router.js";
import { routes } from "./routes.js";
import { persist } from "./storage.js";
import { guardTaps } from "./taps.js";

function draw() {
  const here = currentAddress().name;
  const links = routes.map(
    ({ name, menu }) =>
      menu && h("a", { href: href(name), "aria-current": name === here && "page" }, menu()),
  );
  const logo = h("img", { src: "icon.svg", alt: "" });
  const brand = h("a", { class: "brand", href: href("") }, logo, "Kibitz");
  const profile = h(
    "a",
    { class: "button quiet icon-only", href: href("player"), title: t("Your player") },
    icon("person"),
    h("span", { class: "button-label" }, t("Your player")),
  );
  const corner = h(
    "div",
    { class: "corner" },
    shared && profile,
    here !== "room" && languageMenu(),
  );
  keepingFocus(part("top"), () => fill(part("top"), brand, h("nav", {}, links), corner));
  showPage(routes);
}

const offline = h("p", { class: "offline", role: "status" });
document.body.append(offline);
listen("trouble", (lost) => fill(offline, lost && t("No connection. Trying again…")));

guardTaps();
// No sooner, when a question from the browser would be in the way.
listen("push", ({ room }) => room?.phase === "over" && persist());

await attempt(loadLanguage);
addEventListener("kibitz-language", draw);
addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
  part("page").focus({ preventScroll: true });
});
draw();
