// The pages. Each is loaded when it is first shown.

import { t } from "./i18n.js";

/** @type {import("./router.js").Route[]} */
export const routes = [
  { name: "", menu: () => t("Games"), load: async () => (await import("./home/home.js")).home },
  { name: "room", load: async () => (await import("./room/room.js")).room },
];
