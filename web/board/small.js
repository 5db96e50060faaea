// The small games on the board. Each move is a button whose `data-key` is the move.

import { button, capitalised } from "../controls.js";
import { classes, h } from "../dom.js";
import { commaList, t } from "../i18n.js";
import { drawing } from "../icons.js";
import { moveWords } from "./words.js";

/** @import { Attributes, Child } from "../dom.js" */
/** @import { State } from "../types.js" */
/** @import { Scene, View } from "./scene.js" */
/** @typedef {State & {board: string[], winning: number[]}} GridState */

/** @type {Record<string, string>} */
const MARKS = { X: "M5 5l14 14M19 5L5 19", O: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16" };

/** @type {Record<string, string>} */
const SIGNS = {
  rock: "M3 14l3-7 7-3 6 4 2 7-4 5H8zM6 7l5 5 8-4M11 12l-3 8",
  paper: "M5 3h9l5 5v13H5zM14 3v5h5M8 12h8M8 16h8",
  scissors:
    "M7 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6M17 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6M9 15.5L17 3M15 15.5L7 3",
};

/** @param {string} mark */
export function markDrawing(mark) {
  return mark in MARKS && drawing(MARKS[mark], `mark ${mark}`);
}

/** @param {string} sign */
export function signDrawing(sign) {
  return sign in SIGNS ? drawing(SIGNS[sign], "sign") : "?";
}

/**
 * It stays in place when its move is not on offer, so that it can keep the focus.
 * @param {Scene} scene
 * @param {string} move
 * @param {Attributes} attributes
 * @param {Child | Child[]} content
 */
function moveButton({ choices, send }, move, attributes, content) {
  const offered = choices.some((choice) => choice.move === move);
  const own = { type: "button", "data-key": move, "aria-disabled": String(!offered) };
  return h("button", { ...own, ...attributes, onclick: () => offered && send(move) }, content);
}

/** @returns {View<GridState>} */
export function tictactoe() {
  return {
    role: (_, seat) => "XO"[seat - 1],
    middle(scene) {
      const { board, winning, history } = scene.state;
      const cells = [...board.join("")].map((mark, i) => {
        const label = `${moveWords({ move: String(i) }, "tictactoe")} ${mark.replace(".", "")}`;
        const look = { won: winning.includes(i), last: history.at(-1)?.move === String(i) };
        const attributes = { class: classes("cell", look), "aria-label": label.trim() };
        return moveButton(scene, String(i), attributes, markDrawing(mark));
      });
      return h("div", { class: "noughts", "data-across": 3 }, cells);
    },
  };
}

/** @returns {View<GridState>} */
export function connect4() {
  /** @type {(mark: string) => string} */
  const colour = (mark) => ({ X: t("red"), O: t("yellow") })[mark] ?? "";
  return {
    role: (_, seat) => colour("XO"[seat - 1]),
    middle(scene) {
      const { board, winning, history } = scene.state;
      const columns = [...board[0]].map((_, column) => {
        const move = String(column + 1);
        const marks = board.map((row) => row[column]);
        const top = marks.findIndex((mark) => mark !== ".");
        const holes = marks.map((mark, row) => {
          const last = row === top && history.at(-1)?.move === move;
          const look = { won: winning.includes(row * board[0].length + column), last };
          const disc = mark !== "." && h("span", { class: classes(`disc ${mark}`, look) });
          return h("span", { class: "hole", "--row": row }, disc);
        });
        const discs = marks.map(colour).filter(Boolean).reverse();
        const label = commaList([t("Column {n}", { n: move }), ...discs]);
        return moveButton(scene, move, { class: "column", "aria-label": label }, holes);
      });
      return h("div", { class: "rack" }, columns);
    },
  };
}

/** @returns {View<State & {heaps: number[]}>} */
export function nim() {
  return {
    prompt: () => t("Your turn: take a match and all to its right"),
    middle(scene) {
      const [heap, taken] = scene.state.history.at(-1)?.move.split("-").map(Number) ?? [];
      const heaps = scene.state.heaps.map((size, i) => {
        const matches = Array.from({ length: size }, (_, left) => {
          const move = `${i + 1}-${size - left}`;
          const label = moveWords({ move }, "nim");
          return moveButton(
            scene,
            move,
            { class: "match", "aria-label": label, title: label },
            null,
          );
        });
        // What the last move took stays as shadows until the next.
        const gone = i + 1 === heap ? taken : 0;
        const shadows = Array.from({ length: gone }, () => h("span", { class: "match taken" }));
        const count = h("b", {}, size, gone > 0 && h("span", { class: "loss" }, `−${gone}`));
        return h("div", { class: "heap" }, count, h("div", {}, matches, shadows));
      });
      return h("div", { class: "heaps", "--heaps": heaps.length }, heaps);
    },
  };
}

/** @returns {View} */
export function rps() {
  return {
    middle(/** @type {Scene} */ scene) {
      const offers = scene.choices.map(({ move, text }) =>
        moveButton(scene, move, { class: "throw" }, [signDrawing(move), capitalised(text)]),
      );
      const thrown = (/** @type {boolean} */ near) => {
        const made = scene.state.history.find(({ seat }) => (seat === scene.bottom) === near);
        const name = made && made.move !== "?" && capitalised(made.text);
        return h("p", { class: "throw" }, made ? signDrawing(made.move) : "…", name);
      };
      const mine = offers.length ? h("div", { class: "row" }, offers) : thrown(true);
      return h("div", { class: "throws" }, thrown(false), mine);
    },
  };
}

/**
 * For a game that has no view of its own yet.
 * @returns {View}
 */
export function plain() {
  return {
    middle: (/** @type {Scene} */ { state, choices, send }) => [
      h("p", {}, commaList(state.history.map(({ text }) => text))),
      h(
        "div",
        { class: "row" },
        choices.map(({ move, text }) => button(text, () => send(move), { key: move })),
      ),
    ],
  };
}
