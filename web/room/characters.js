// The bots' names and faces. They are toy animals with an aerial, so that none passes for a person.

import { t } from "../i18n.js";

/** Where each level's seats start in the list: the gentle come first, and then the hunters. */
const FIRST = /** @type {Record<string, number>} */ ({
  novice: 0,
  casual: 3,
  strong: 5,
  expert: 7,
});

function characters() {
  return Object.entries({
    mouse: t("Nibs"),
    chick: t("Pip"),
    frog: t("Hopper"),
    piglet: t("Rosie"),
    cat: t("Mitzi"),
    rabbit: t("Clover"),
    fox: t("Rusty"),
    bear: t("Bruno"),
    owl: t("Hoot"),
    tiger: t("Rajah"),
    wolf: t("Ash"),
    panda: t("Bamboo"),
  }).map(([animal, name]) => ({ name, face: `faces/${animal}.svg` }));
}

/**
 * Who would play each seat. It depends on the levels alone, so every screen shows the same.
 * @param {string[]} levels by seat
 */
export function charactersOf(levels) {
  const all = characters();
  const taken = new Set();
  return levels.map((level, seat) => {
    let index = ((FIRST[level] ?? 0) + seat) % all.length;
    while (taken.has(index)) index = (index + 1) % all.length;
    taken.add(index);
    return all[index];
  });
}
