// A position that is being set up, and its way from a `state` and to a record. A draft may be
// incomplete or impossible: the engine judges that, once it is a record.

import { Refusal } from "../backend.js";
import { SUIT_SIGNS } from "../board/card.js";
import { playedAs, takenBy } from "../board/wilds.js";
import { t } from "../i18n.js";
import { gameName, mootRules, optionsOf } from "../spec.js";
import { playerName, seatNumbers } from "./parts.js";

/** @import { CardState, DoudizhuState, DurakState, Game, HouseRule, Named } from "../types.js" */

export const UNSEEN = "?";

/** The fields of the address: the game's spec, the cards of each pile, and each setting. */
export class Draft extends URLSearchParams {
  get game() {
    return this.get("game") ?? "";
  }

  /** @param {string} key */
  cards(key) {
    return (this.get(key) ?? "").split(" ").filter(Boolean);
  }

  /**
   * @param {string} key
   * @param {(string | null)[]} cards
   */
  put(key, cards) {
    const text = cards.filter(Boolean).join(" ");
    if (text) this.set(key, text);
    else this.delete(key);
  }
}

/**
 * @typedef {object} Pile
 * @property {string} key
 * @property {string} label
 * @property {boolean} [unseen] whether it may hold unseen cards
 * @property {boolean} [single] whether a new card replaces the old
 * @property {string} [really] if its cards are only what wilds stand for: the wilds' own rank
 */
/** @typedef {{key: string, label: string, values: Named[]}} Setting the first value is usual */
/**
 * @typedef {object} Form what a game's positions have besides hands, the discard and the turn
 * @property {(draft: Draft) => Pile[]} piles
 * @property {(draft: Draft, seats: Named[]) => Setting[]} settings
 * @property {(draft: Draft, seats: number[]) => string[]} lines of the record, for its piles
 * @property {(draft: Draft, state: any) => void} copy
 */

/** @param {number} count */
function unseen(count) {
  return Array(count).fill(UNSEEN);
}

/** @type {Form} */
const durak = {
  piles: () => [
    { key: "attacks", label: t("Attacking cards") },
    { key: "covers", label: t("Their covers, in order") },
    { key: "deck", label: t("Deck, from the top"), unseen: true },
    { key: "bottom", label: t("Face-up trump"), single: true },
  ],
  settings(draft, seats) {
    const suits = Object.entries(SUIT_SIGNS).map(([name, label]) => ({ name, label }));
    const answers = [
      { name: "", label: t("No") },
      { name: "yes", label: t("Yes") },
    ];
    const bout = [
      { key: "leader", label: t("Who attacks"), values: seats },
      { key: "taking", label: t("The defender takes"), values: answers },
    ];
    return [
      ...(draft.has("bottom") ? [] : [{ key: "trump", label: t("Trump suit"), values: suits }]),
      ...(draft.has("attacks") ? bout : []),
    ];
  },
  lines(draft, seats) {
    const [attacks, covers] = [draft.cards("attacks"), draft.cards("covers")];
    if (covers.length > attacks.length) {
      throw new Refusal(t("There are more covers than attacking cards"), "bad_request");
    }
    const pairs = attacks.map((card, i) => (covers[i] ? `${card}/${covers[i]}` : card));
    const known = seats.map((seat) => {
      const held = draft
        .cards(`known${seat}`)
        .filter((card) => draft.cards(`hand${seat}`).includes(card));
      return `known${seat}: ${held.join(" ")}`;
    });
    const deck = [...draft.cards("deck"), ...draft.cards("bottom")];
    return [`table: ${pairs.join(" ")}`, `deck: ${deck.join(" ")}`, ...known];
  },
  copy(draft, /** @type {DurakState} */ state) {
    const pairs = state.table.toSorted((a, b) => Number(!a.cover) - Number(!b.cover));
    const deck = state.deck ?? unseen(state.deck_size);
    draft.put(
      "attacks",
      pairs.map(({ attack }) => attack),
    );
    draft.put(
      "covers",
      pairs.map(({ cover }) => cover),
    );
    draft.put("deck", state.trump_card ? deck.slice(0, -1) : deck);
    draft.put("bottom", [state.trump_card]);
    draft.put("trump", [state.trump]);
    draft.put("leader", [state.leader ? String(state.leader) : null]);
    draft.put("taking", [state.taking ? "yes" : null]);
    state.known.forEach((cards, i) => draft.put(`known${i + 1}`, cards));
  },
};

/** @param {(string | number)[]} names */
function plainValues(names) {
  return names.map((name) => ({ name: String(name), label: name === "T" ? "10" : String(name) }));
}

/**
 * The settings that Dou Dizhu's house rules bring.
 * @param {Record<string, string>} options
 * @param {Named[]} seats
 * @returns {Setting[]}
 */
function termsOf({ duel, wild, show, double = "off" }, seats) {
  const [auto, ...players] = seats;
  const none = { name: "", label: t("No") };
  /** @type {(key: string, label: (seat: string) => string, values: Named[]) => Setting[]} */
  const bySeat = (key, label, values) =>
    players.map(({ name }) => ({ key: key + name, label: label(name), values }));
  const ranks = plainValues([..."3456789TJQKA2"].slice(duel === "on" ? 2 : 0));
  const handicaps = plainValues([0, 1, 2, 3, 4, 5]);
  const factors = [auto, ...plainValues(double === "super" ? [1, 2, 4] : [1, 2])];
  const shown = [none, ...plainValues([2, 3, 4, 5])];
  return [
    wild === "on" && {
      key: "wild",
      label: t("Wild rank"),
      values: [{ name: "", label: "?" }, ...ranks],
    },
    duel === "on" && { key: "handicap", label: t("Handicap"), values: [auto, ...handicaps] },
    double !== "off" && bySeat("factor", (seat) => t("Player {seat}: factor", { seat }), factors),
    show === "on" && bySeat("shown", (seat) => t("Player {seat}: open hand, at", { seat }), shown),
  ].flatMap((settings) => settings || []);
}

/** @type {Form} */
const doudizhu = {
  piles(draft) {
    const really = draft.get("wild") ?? "";
    const stars = { key: "stars", label: t("Wilds in that move stand for"), really };
    const table = { key: "table", label: t("The move to beat") };
    return optionsOf(draft.game).wild === "on" ? [table, stars] : [table];
  },
  settings: (draft, seats) => [
    { key: "landlord", label: t("Landlord"), values: seats },
    ...(draft.has("table") ? [{ key: "owner", label: t("Who made it"), values: seats }] : []),
    ...termsOf(optionsOf(draft.game), seats),
  ],
  lines(draft) {
    const stars = optionsOf(draft.game).wild === "on" ? draft.cards("stars") : [];
    const table = [...draft.cards("table"), ...stars.map((rank) => `${rank}*`)];
    return table.length ? [`table: ${table.join(" ")}`] : [];
  },
  copy(draft, /** @type {DoudizhuState} */ state) {
    const table = playedAs(state.table ?? "");
    const ranks = (/** @type {boolean} */ starred) =>
      table.filter(({ star }) => star === starred).map(({ rank }) => rank);
    const played = [...state.discard, ...state.played.flat()];
    draft.put("table", ranks(false));
    draft.put("stars", ranks(true));
    draft.put("discard", without(played, takenBy(state.table ?? "", state.wild)));
    draft.put("wild", [state.wild]);
    draft.put("handicap", [state.landlord && state.handicap ? String(state.handicap) : null]);
    state.shown.forEach((factor, i) => draft.put(`shown${i + 1}`, [factor ? `${factor}` : null]));
    // A position cannot start in the middle of the doubling, so that starts again.
    if (state.doubling) draft.delete("turn");
    else state.factors.forEach((factor, i) => factor && draft.set(`factor${i + 1}`, `${factor}`));
    draft.put("landlord", [state.landlord ? String(state.landlord) : null]);
    draft.put("owner", [state.owner ? String(state.owner) : null]);
  },
};

/**
 * @param {string[]} cards
 * @param {string[]} taken one copy of each goes
 */
export function without(cards, taken) {
  const rest = [...cards];
  for (const card of taken) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}

/**
 * @param {Draft} draft
 * @returns {Form | undefined} none for a game that is set up by its moves
 */
export function formOf(draft) {
  return new Map(Object.entries({ durak, doudizhu })).get(gameName(draft.game));
}

/**
 * Adds the rules of positions that are never dealt: Dou Dizhu for two.
 * @param {Game} game
 * @returns {Game}
 */
export function withEditorRules(game) {
  const values = ["3", "2"].map((name) => ({ name, label: name }));
  /** @type {HouseRule} */
  const players = { name: "players", label: t("Players"), type: "choice", default: "3", values };
  return game.name === "doudizhu" ? { ...game, options: [players, ...game.options] } : game;
}

/**
 * Whether the spec is that of Dou Dizhu's puzzle for two, which is never dealt.
 * @param {string} spec
 */
export function isEndgameForTwo(spec) {
  return gameName(spec) === "doudizhu" && optionsOf(spec).players === "2";
}

/**
 * Two hands of Dou Dizhu's three mean that puzzle. Null for any other draft.
 * @param {Draft} draft
 * @param {number} seats
 */
export function endgameForTwo(draft, seats) {
  const held = seatNumbers(seats).filter((seat) => draft.has(`hand${seat}`));
  if (gameName(draft.game) !== "doudizhu" || seats !== 3 || held.length !== 2) return null;
  if (held.some((seat) => draft.cards(`hand${seat}`).includes(UNSEEN))) {
    const message = t("Give the third player cards too, or name every card of the two hands.");
    throw new Refusal(message, "bad_request");
  }
  const options = Object.entries({ ...optionsOf(draft.game), players: "2" });
  const moot = mootRules("doudizhu", { players: "2" });
  const kept = options.filter(([name]) => !moot.has(name)).map((pair) => pair.join("="));
  const two = new Draft(draft);
  two.set("game", `doudizhu:${kept.join(",")}`);
  held.forEach((seat, i) => two.put(`hand${i + 1}`, draft.cards(`hand${seat}`)));
  for (const key of ["landlord", "owner", "turn"])
    two.put(key, [String(held.indexOf(Number(draft.get(key))) + 1 || "")]);
  return two;
}

/**
 * The piles and settings to offer.
 * @param {Draft} draft
 * @param {Form} form
 * @param {number} seats
 */
export function fieldsOf(draft, form, seats) {
  const numbers = seatNumbers(seats);
  const hands = numbers.map((seat) => ({
    key: `hand${seat}`,
    label: playerName(seat),
    unseen: true,
  }));
  const anyone = [
    { name: "", label: t("Auto") },
    ...numbers.map(String).map((name) => ({ name, label: name })),
  ];
  /** @type {Pile[]} */
  const piles = [...hands, ...form.piles(draft), { key: "discard", label: t("Out of play") }];
  const turn = { key: "turn", label: t("Player to move"), values: anyone };
  return { piles, settings: [...form.settings(draft, anyone), turn] };
}

/**
 * @param {Draft} draft
 * @param {Setting} setting
 */
export function valueOf(draft, { key, values }) {
  return (values.find(({ name }) => name === draft.get(key)) ?? values[0]).name;
}

/**
 * @param {Draft} draft
 * @param {Form} form
 * @param {number} seats
 */
export function recordOf(draft, form, seats) {
  const numbers = seatNumbers(seats);
  const piles = [...numbers.map((seat) => `hand${seat}`), "discard"];
  const settings = fieldsOf(draft, form, seats).settings.filter((setting) =>
    valueOf(draft, setting),
  );
  return [
    `game: ${draft.game}`,
    ...piles.map((key) => `${key}: ${draft.cards(key).join(" ")}`),
    ...form.lines(draft, numbers),
    ...settings.map((setting) => `${setting.key}: ${valueOf(draft, setting)}`),
  ].join("\n");
}

/** @param {CardState} state with all hands open */
export function draftOf(state) {
  const draft = new Draft({ game: state.game });
  const form = formOf(draft);
  if (!form) return draft;
  state.hand_sizes.forEach((size, i) => {
    const named = state.hands?.[i] ?? state.known[i];
    draft.put(`hand${i + 1}`, [...named, ...unseen(size - named.length)]);
  });
  draft.put("discard", state.discard);
  draft.put("turn", [state.turn ? String(state.turn) : null]);
  form.copy(draft, state);
  return draft;
}
