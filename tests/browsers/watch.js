// Runs before the page's own scripts, and notes all that goes wrong: WebKit's driver does not tell.
/* global addEventListener, localStorage, sessionStorage */

/** @param {unknown} fault */
function note(fault) {
  sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\n`;
}

addEventListener(
  "error",
  ({ message, filename, target }) =>
    note(message ? `${message} in ${filename}` : `cannot load ${target.src ?? target.href}`),
  true,
);
addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => note(`blocked: ${event.blockedURI}`));
console.error = (...words) => note(words.join(" "));

localStorage["kibitz.1.pace"] ??= 0;
