// Line icons on a grid of 24. They are decoration: a control needs a label of its own.

/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  file: "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  close: "M6 6l12 12M18 6L6 18",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  undo: "M8 5L3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  counter: "M4 4h16v16H4zM4 10h16M9.3 4v16M14.7 4v16",
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17v.1",
  rules:
    "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  friends:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c0-8 14-8 14 0M16 4.5a3.4 3.4 0 0 1 0 6.3M18.5 14.5c2 .8 3.5 2.6 3.5 5.5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 21c0-8 15-8 15 0",
  bot: "M5 8h14v11H5zM12 8V4M9 12v1.5M15 12v1.5M10 16.3h4M2 12v3M22 12v3",
  watch: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  link: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  play: "M7 4l13 8-13 8z",
  graph: "M3 4v16h18M6 15l4-5 4 3 6-7",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2zM14 20v.1M20 14v.1",
  more: "M4.5 12a.5.5 0 1 0 0-.1M11.5 12a.5.5 0 1 0 0-.1M18.5 12a.5.5 0 1 0 0-.1",
  send: "M4 12L20 4l-5 16-3-7zM12 13l8-9",
  sound: "M3 9h4l5-4v14l-5-4H3zM15.5 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9.5l5 5M21 9.5l-5 5",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * A drawing of one path, which the style sheet strokes or fills.
 * @param {string} path
 * @param {string} className
 */
export function drawing(path, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** @param {IconName} name */
export function icon(name) {
  return drawing(PATHS[name], "icon");
}
