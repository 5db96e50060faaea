// The seconds that the person to move has left.

import { h } from "../dom.js";

const FEW_SECONDS = 10;

export class Clock {
  element = h("span", { class: "clock", role: "timer", hidden: true });
  #timer = 0;

  /** @param {number | null} seconds null stops and hides it */
  set(seconds) {
    clearInterval(this.#timer);
    this.element.hidden = seconds === null;
    if (seconds === null) return;
    const end = performance.now() + 1000 * seconds;
    const tick = () => {
      const left = Math.max(0, Math.round((end - performance.now()) / 1000));
      this.element.textContent = String(left);
      this.element.classList.toggle("few", left <= FEW_SECONDS);
    };
    this.#timer = window.setInterval(tick, 1000);
    tick();
  }
}
