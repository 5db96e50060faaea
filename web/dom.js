// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Attributes */
/** @typedef {(event: any) => unknown} Handler */

export const DOUBLE_TAP_MS = 500;

/**
 * A new element. An attribute `onclick` adds a listener, and `--name` sets a CSS variable; one that
 * is false, null or undefined is left out, and so is such a child.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (!present(value)) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {unknown} value */
function present(value) {
  return value !== false && value !== null && value !== undefined;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter(present);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Like fill, but what looks the same stays in place, with the listeners that it has: a button that
 * is replaced while it is being pressed would miss its click.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function update(element, ...children) {
  keepingFocus(element, () => patch(element, h("div", {}, ...children)));
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((node, i) => {
    if (!had[i]) old.appendChild(node);
    else if (had[i].cloneNode().isEqualNode(node.cloneNode())) patch(had[i], node);
    else had[i].replaceWith(node);
  });
  for (const node of had.slice(wanted.length)) node.remove();
}

/**
 * Runs `redraw`. If the focus was inside `root`, it goes to the element with the same `data-key`
 * or, failing that, to `root`, which then needs a tabindex.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const before = document.activeElement;
  const inside = before instanceof HTMLElement && root.contains(before);
  redraw();
  if (!inside || document.activeElement === before) return;
  const same = root.querySelector(`[data-key="${CSS.escape(before.dataset.key ?? "")}"]:enabled`);
  (same instanceof HTMLElement ? same : root).focus({ preventScroll: true });
}

/**
 * The names whose conditions hold, for a `class` attribute.
 * @param {string} always
 * @param {Record<string, unknown>} conditions
 */
export function classes(always, conditions) {
  return [always, ...Object.keys(conditions).filter((name) => conditions[name])].join(" ");
}

/**
 * Lets taps pass an element by for a moment. It has come where something else just was, and a late
 * or second tap was meant for that.
 * @template {HTMLElement} E
 * @param {E} element
 */
export function holdOff(element, ms = DOUBLE_TAP_MS) {
  // An animation leaves the attributes alone, and one that has yet to start costs no frames.
  element.animate({ pointerEvents: ["none", "none"] }, { delay: ms, fill: "backwards" });
  return element;
}

/**
 * One of the fixed parts of index.html.
 * @param {"top" | "page" | "spoken"} id
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
