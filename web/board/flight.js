// Cards that move. The board is drawn afresh, and then each card is flown in from where it was.
// A card has `data-face`; a place that cards come from or go to has `data-place`.

const FLIGHT_MS = 280;
const STAGGER_MS = 22;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} root */
function cardsIn(root) {
  const cards = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-face]"))];
  return new Map(cards.map((element) => [element.dataset.face ?? "", spotOf(element)]));
}

/** @param {HTMLElement} element */
function spotOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { element, x: x + width / 2, y: y + height / 2, width: element.offsetWidth };
}

/** @typedef {ReturnType<typeof spotOf>} Spot */

/**
 * @param {HTMLElement} root
 * @param {string | undefined} name
 */
function place(root, name) {
  const element = root.querySelector(`[data-place="${name}"]`);
  return element instanceof HTMLElement ? spotOf(element) : undefined;
}

/**
 * The keyframe that puts a card which is at `here` over `there`.
 * @param {Spot} here
 * @param {Spot} there
 */
function over(here, there) {
  const translate = `${there.x - here.x}px ${there.y - here.y}px`;
  return { translate, scale: String(there.width / here.width) };
}

/**
 * Flies a copy of a card that is no longer drawn to its place.
 * @param {HTMLElement} root
 * @param {Spot} was
 * @param {Spot} goal
 */
function flyOut(root, was, goal) {
  const picture = was.element.querySelector("img");
  if (!picture) return;
  const frame = root.getBoundingClientRect();
  picture.classList.add("leaving");
  picture.style.width = `${was.width}px`;
  picture.style.left = `${was.x - frame.x}px`;
  picture.style.top = `${was.y - frame.y}px`;
  root.append(picture);
  const keyframes = [
    { opacity: 1, offset: 0.7 },
    { ...over(was, goal), opacity: 0 },
  ];
  const flight = picture.animate(keyframes, { duration: 1.5 * FLIGHT_MS, easing: "ease-in-out" });
  flight.onfinish = () => picture.remove();
}

/**
 * Runs `redraw`, and moves the cards.
 * @param {HTMLElement} root
 * @param {() => void} redraw
 * @param {(face: string) => string | undefined} exit the place for a card that has gone
 */
export function withFlights(root, redraw, exit) {
  if (stillness.matches || !root.isConnected) return redraw();
  const before = cardsIn(root);
  redraw();
  const after = cardsIn(root);
  const flights = [...after].map(([face, spot]) => {
    return { spot, known: before.get(face), source: place(root, spot.element.dataset.from) };
  });
  const departures = [...before]
    .filter(([face]) => !after.has(face))
    .map(([face, was]) => ({ was, goal: place(root, exit(face)) }));

  let arrivals = 0;
  for (const { spot, known, source } of flights) {
    const from = known ?? source;
    if (!from || !spot.width || Math.hypot(from.x - spot.x, from.y - spot.y) < 1) continue;
    const first = { ...over(spot, from), offset: 0, ...(!known && { opacity: 0 }) };
    const delay = known ? 0 : STAGGER_MS * arrivals++;
    spot.element.animate([first], {
      duration: FLIGHT_MS,
      delay,
      easing: EASING,
      fill: "backwards",
    });
  }
  for (const { was, goal } of departures) if (goal) flyOut(root, was, goal);
}
