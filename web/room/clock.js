// Seconds that run out: those of the person to move, or the countdown to "done".

import { h } from "../dom.js";

const TICK_MS = 200;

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

  /** @param {number | null} seconds null stops and hides it */
  set(seconds) {
    clearInterval(this.#timer);
    this.element.hidden = seconds === null;
    if (seconds === null) return;
    const end = performance.now() + 1000 * seconds;
    const tick = () => {
      const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
      if (this.element.textContent !== String(left)) this.element.textContent = String(left);
      this.element.classList.toggle("few", left <= this.few);
    };
    this.#timer = window.setInterval(tick, TICK_MS);
    tick();
  }
}
