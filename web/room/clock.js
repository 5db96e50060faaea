// Seconds that run out: those of the person to move, or the countdown to "done".

import { h } from "../dom.js";
import { cue } from "../sound.js";

const TICK_MS = 200;
const AUDIBLE_SECONDS = 5;

export class Clock {
  #timer = 0;

  /**
   * @param {string} look its class
   * @param {number} few the seconds from which it warns
   */
  constructor(look, few) {
    this.element = h("b", { class: look, role: "timer", hidden: true });
    this.few = few;
  }

  /**
   * @param {number | null} seconds null stops and hides it
   * @param {boolean} [own] the player's own last seconds are heard
   */
  set(seconds, own = false) {
    clearInterval(this.#timer);
    this.element.hidden = seconds === null;
    if (seconds === null) return;
    const end = performance.now() + 1000 * seconds;
    const tick = () => {
      const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
      this.element.classList.toggle("few", left <= this.few);
      if (this.element.textContent === String(left)) return;
      this.element.textContent = String(left);
      if (own && left > 0 && left <= AUDIBLE_SECONDS) cue("tick");
    };
    this.#timer = window.setInterval(tick, TICK_MS);
    tick();
  }
}
