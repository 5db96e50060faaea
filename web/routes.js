// The pages. Each is loaded when it is first shown.

import { t } from "./i18n.js";

/** @type {import("./router.js").Route[]} */
export const routes = [
  { name: "", menu: () => t("Games"), load: async () => (await import("./home/home.js")).home },
  { name: "room", load: async () => (await import("./room/room.js")).room },
  {
    name: "puzzle",
    menu: () => t("Puzzles"),
    load: async () => (await import("./study/puzzle.js")).puzzle,
  },
  {
    name: "analyse",
    menu: () => t("Analysis"),
    load: async () => (await import("./study/analyse.js")).analyse,
  },
  {
    name: "follow",
    menu: () => t("Follow"),
    load: async () => (await import("./study/follow.js")).follow,
  },
  {
    name: "games",
    menu: () => t("Past games"),
    load: async () => (await import("./study/games.js")).games,
  },
  { name: "progress", load: async () => (await import("./study/progress.js")).progress },
  { name: "deal", load: async () => (await import("./study/deal.js")).deal },
  { name: "challenge", load: async () => (await import("./study/challenge.js")).challenge },
  { name: "past", load: async () => (await import("./study/games.js")).pastGame },
  { name: "player", load: async () => (await import("./player/player.js")).player },
  { name: "link", load: async () => (await import("./player/devices.js")).linkPage },
  { name: "review", load: async () => (await import("./study/review.js")).review },
  { name: "replay", load: async () => (await import("./study/review.js")).replay },
];
