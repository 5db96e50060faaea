// What a game in progress sounds like, and its great moments on the screen.
/* eslint max-len: ["error", { code: 100, ignoreStrings: true }] */

import { capitalised } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { drawing } from "../icons.js";
import { cue } from "../sound.js";
import { raisesStake } from "./actions.js";
import { BOMBS } from "./options.js";

/** @import { Move, State } from "../types.js" */
/** @import { Scene } from "./scene.js" */

const EFFECT_MS = 1600;
const SPARKS = 14;
const AFTER_MOVE = 0.35; // seconds before the next sound
const AFTER_EFFECT = 1.2;

const FIGURES = {
  bomb: "M10.5 7a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M14.3 8l1.7-2 2.3 2.3-1.8 1.9M17.2 7c2-2 .3-3.5 3-4.3-2.7.8-1 2.3-3 4.3M6 14a4.5 4.5 0 0 1 4-4 4.5 4.5 0 0 0-4 4",
  rocket:
    "M12 1c4 4 4.5 9 3.5 15h-7C7.5 10 8 5 12 1zM8.2 11L5 15v3.5L8.5 16zM15.8 11L19 15v3.5L15.5 16zM12 7a1.7 1.7 0 1 0 0 3.4A1.7 1.7 0 0 0 12 7M10 17.5h4L12 23z",
  plane:
    "M23 12c0-1-2-1.6-4-1.6h-4L9 2H7l3 8.4H5L3 7.5H1.5L2.7 12l-1.2 4.5H3l2-2.9h5L7 22h2l6-8.4h4c2 0 4-.6 4-1.6z",
  spring:
    "M9.6 8.7a3.9 3.9 0 1 1 4.8 0 3.9 3.9 0 1 1 1.5 4.6A3.9 3.9 0 1 1 12 16.1a3.9 3.9 0 1 1-3.9-2.8 3.9 3.9 0 1 1 1.5-4.6zM12 10.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4",
};

/** @typedef {keyof typeof FIGURES} Effect */

/**
 * @param {Move} move
 * @returns {Effect | undefined}
 */
function effectOf({ kind = "" }) {
  if (BOMBS.includes(kind)) return kind === "rocket" ? "rocket" : "bomb";
  return /^(plane|shuttle|trio chain)/.test(kind) ? "plane" : undefined;
}

/**
 * With reduced motion the figure and its title stand still.
 * @param {HTMLElement} root
 * @param {Effect} name
 * @param {string} title
 * @param {number} delay in seconds
 */
function stage(root, name, title, delay) {
  const sparks = Array.from({ length: SPARKS }, (_, i) =>
    h("i", { "--turn": i / SPARKS, "--chance": Math.random() }),
  );
  const look = { class: "effect", "data-effect": name, "aria-hidden": "true" };
  const effect = h("div", look, sparks, drawing(FIGURES[name], "figure"), h("b", {}, title));
  cue(name, delay);
  setTimeout(() => {
    root.querySelector(".effect")?.remove();
    root.append(effect);
    setTimeout(() => effect.remove(), EFFECT_MS);
  }, 1000 * delay);
}

/** @param {Move} move */
function soundOf(move) {
  if (!move.cards) return "piece";
  if (move.cards.length) return move.cards.length > 1 ? "cards" : "card";
  return raisesStake(move) ? "raise" : "pass";
}

/**
 * Gives the seconds until the next sound may come.
 * @param {HTMLElement} root
 * @param {Move} move
 */
function playMove(root, move) {
  const effect = effectOf(move);
  cue(soundOf(move));
  if (effect) stage(root, effect, capitalised(move.label ?? ""), 0);
  return effect ? AFTER_EFFECT : AFTER_MOVE;
}

/**
 * @param {HTMLElement} root
 * @param {State & {multipliers?: {spring: number}}} state
 * @param {number} delay
 */
function playResult(root, { scores = [], seat, multipliers }, delay) {
  if (!scores.some(Boolean)) return; // nobody has bid
  const spring = Number(multipliers?.spring) > 1;
  if (spring) stage(root, "spring", t("Spring"), delay);
  const score = seat ? scores[seat - 1] : undefined;
  cue(score === 1 ? "win" : score === 0 ? "lose" : "draw", delay + (spring ? AFTER_EFFECT : 0));
}

/**
 * Whether the table waits for the player, who has more to say than "done".
 * @param {Scene} scene
 */
function isDue({ state, choices }) {
  return state.turn === state.seat && choices.some(({ kind }) => kind !== "done");
}

/**
 * Plays what has happened between two scenes. Moves that were skipped or taken back are silent.
 * @param {HTMLElement} root
 * @param {Scene<any> | undefined} before
 * @param {Scene<any>} after
 */
export function playEvents(root, before, after) {
  const [was, { state }] = [before?.state, after];
  const move = state.ply === was?.ply + 1 && state.history.at(-1);
  const dealt = state.turn && (was ? !was.turn || (was.ply && !state.ply) : !state.ply);
  const gathered = was?.trump && was.table.length && state.table?.length === 0;
  const delay = move ? playMove(root, move) : AFTER_MOVE;
  if (dealt && state.hand_sizes) cue("deal");
  else if (gathered) cue("gather");
  if (was?.turn && !state.turn) playResult(root, state, delay);
  else if (isDue(after) && !(before && isDue(before)) && move?.seat !== state.seat)
    cue("turn", delay);
}
