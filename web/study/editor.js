// Setting up a position by tapping: choose a pile, then its cards. The draft lives in the address.

import { Refusal, catalogue, request } from "../backend.js";
import { cardImage, cardName } from "../board/card.js";
import { announce, button, segments } from "../controls.js";
import { classes, fill, h, keepingFocus } from "../dom.js";
import { labelled, t } from "../i18n.js";
import { href, setAddress } from "../router.js";
import { gameName } from "../spec.js";
import {
  Draft,
  UNSEEN,
  endgameForTwo,
  fieldsOf,
  formOf,
  isEndgameForTwo,
  recordOf,
  valueOf,
  withEditorRules,
  without,
} from "./draft.js";
import { openRecordButton } from "./opening.js";
import { palette } from "./palette.js";
import { Problem, heading } from "./parts.js";
import { gamePicker } from "./picker.js";

/** @import { Form, Pile } from "./draft.js" */

/** @param {Draft} draft */
export function editorAddress(draft) {
  return href("analyse", Object.fromEntries(draft));
}

/** @param {string} record */
function analyse(record) {
  location.hash = href("analyse", { record });
}

class Editor {
  active = "hand1";
  /** @type {string[]} the drafts before each change */
  earlier = [];
  /** Where the card that was tapped last came from, if it was in another pile. */
  source = "";
  undo = button(t("Undo"), () => this.takeBack(), {
    icon: "undo",
    look: "icon-only",
    key: "undo",
  });
  problem = new Problem();
  element = h("div", { class: "editor", tabindex: -1 });

  /**
   * @param {Draft} draft
   * @param {Form} form
   * @param {{seats: number, cards: string[]}} pack
   */
  constructor(draft, form, { seats, cards }) {
    this.draft = draft;
    this.form = form;
    this.seats = seats;
    this.pack = cards;
    this.draw();
  }

  get fields() {
    return fieldsOf(this.draft, this.form, this.seats);
  }

  /**
   * Changes the draft in a way that can be undone, and draws nothing.
   * @param {(draft: Draft) => unknown} change
   */
  edit(change) {
    const before = String(this.draft);
    change(this.draft);
    if (String(this.draft) !== before) this.earlier.push(before);
    this.undo.disabled = !this.earlier.length;
    setAddress(editorAddress(this.draft));
  }

  /** @param {string} [source] */
  redraw(source = "") {
    this.source = source;
    keepingFocus(this.element, () => this.draw());
  }

  clear() {
    this.edit((draft) => [...draft.keys()].forEach((key) => key === "game" || draft.delete(key)));
    this.active = "hand1";
    this.redraw();
  }

  takeBack() {
    this.draft = new Draft(this.earlier.pop() ?? this.draft);
    setAddress(editorAddress(this.draft));
    this.redraw();
  }

  /** @param {Pile[]} piles */
  cardsIn(piles) {
    return piles.flatMap(({ key, really }) => this.draft.cards(key).map((card) => really ?? card));
  }

  /**
   * The pile that has to give up a card for the active one, if no copy is left in the pack.
   * @param {string} card
   */
  holderOf(card) {
    const { piles } = this.fields;
    const real = piles.filter(({ really }) => really === undefined);
    if (without(this.pack, this.cardsIn(piles)).includes(card)) return undefined;
    if (!real.some(({ key }) => key === this.active)) return undefined;
    return real.findLast(({ key }) => key !== this.active && this.draft.cards(key).includes(card));
  }

  /** @param {string} card */
  add(card) {
    const pile = this.fields.piles.find(({ key }) => key === this.active);
    const cards = pile?.single ? [] : this.draft.cards(this.active);
    const firstUnseen = cards.includes(UNSEEN) ? cards.indexOf(UNSEEN) : cards.length;
    announce(labelled(pile?.label ?? "", cardName(card)));
    const holder = this.holderOf(card);
    this.edit((draft) => {
      if (holder) draft.put(holder.key, without(draft.cards(holder.key), [card]));
      draft.put(this.active, cards.toSpliced(firstUnseen, 0, card));
    });
    this.redraw(holder?.label);
    this.uncoverActive();
  }

  /** On a phone the pack lies over the piles, and may hide the one that is being filled. */
  uncoverActive() {
    const pack = this.element.querySelector(".editor-pack");
    this.element.style.setProperty("--pack", `${pack?.clientHeight}px`);
    this.element.querySelector(".editor-pile.active")?.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const { draft } = this;
    const { piles, settings } = this.fields;
    if (!piles.some(({ key }) => key === this.active)) this.active = piles[0].key;
    const used = this.cardsIn(piles);
    const movable = [...new Set(used)].filter((card) => this.holderOf(card));
    // A wild may stand for a rank of which no card is left.
    const standing = piles.some(({ key, really }) => key === this.active && really !== undefined);
    const choices = settings.map((setting) => {
      const { key, label, values } = setting;
      return segments(label, values, valueOf(draft, setting), (name) =>
        this.edit(() => draft.put(key, [name])),
      );
    });
    const active = piles.find(({ key }) => key === this.active)?.label ?? "";
    const done = button(t("Analyse"), () => this.problem.guard(() => this.finish()), {
      look: "primary",
      key: "done",
    });
    const { source } = this;
    const note = source ? t("Moved from: {pile}", { pile: source }) : t("Tap cards for:");
    this.undo.disabled = !this.earlier.length;
    fill(
      this.element,
      h(
        "div",
        { class: "editor-piles" },
        h("div", { class: "editor-settings" }, choices),
        piles.map((pile) => this.drawPile(pile)),
      ),
      h(
        "div",
        { class: "panel editor-pack" },
        this.problem.element,
        h(
          "header",
          {},
          h("p", {}, h("span", { class: "muted" }, note), " ", h("b", {}, active)),
          this.undo,
          done,
        ),
        palette(this.pack, standing ? [] : used, (card) => this.add(card), movable),
      ),
    );
  }

  /** @param {Pile} pile */
  drawPile({ key, label, unseen }) {
    const cards = this.draft.cards(key);
    const choose = () => {
      this.active = key;
      this.redraw();
    };
    const named = cards.filter((card) => card !== UNSEEN);
    const faces = named.map((card, i) => {
      const removal = t("Remove {card}", { card: cardName(card) });
      const onclick = () => {
        this.edit((draft) => draft.put(key, without(draft.cards(key), [card])));
        this.redraw();
      };
      const attributes = { type: "button", "aria-label": removal, title: removal, onclick };
      return h(
        "button",
        { ...attributes, "data-key": `${key}-${i}` },
        this.pack.includes(card) ? cardImage(card) : card,
      );
    });
    const active = key === this.active;
    const title = { type: "button", class: "pile-title", "aria-pressed": String(active) };
    return h(
      "div",
      {
        class: classes("editor-pile", { active, wide: unseen }),
        role: "group",
        "aria-label": label,
        onclick: (event) => event.target.closest("button, input") || choose(),
      },
      h("button", { ...title, "data-key": key, onclick: choose }, label),
      h("div", { class: "pile-cards" }, faces),
      unseen && this.drawUnseen(key, named, cards.length - named.length),
    );
  }

  /**
   * @param {string} key
   * @param {string[]} named
   * @param {number} count
   */
  drawUnseen(key, named, count) {
    const max = this.pack.length;
    const keep = () => {
      const wanted = Math.max(0, Math.min(Math.trunc(input.valueAsNumber) || 0, max));
      this.edit((draft) => draft.put(key, [...named, ...Array(wanted).fill(UNSEEN)]));
    };
    const input = h("input", {
      type: "number",
      min: 0,
      max,
      value: count,
      "aria-label": t("Unseen cards"),
      oninput: keep,
    });
    /** @type {(label: string, sign: string, step: number) => Node} */
    const stepper = (label, sign, step) => {
      const onclick = () => {
        input.stepUp(step);
        keep();
      };
      return h("button", { type: "button", "aria-label": label, onclick }, sign);
    };
    return h(
      "div",
      { class: "pile-unseen", "data-repeats": true, title: t("Unseen cards") },
      cardImage(null),
      stepper(t("One unseen card fewer"), "−", -1),
      input,
      stepper(t("One more unseen card"), "+", 1),
    );
  }

  async finish() {
    const forTwo = endgameForTwo(this.draft, this.seats);
    const record = recordOf(forTwo ?? this.draft, this.form, forTwo ? 2 : this.seats);
    try {
      analyse((await request("rewind", { record })).record);
    } catch (error) {
      // The engine names a line of the record, which the person has never seen.
      if (error instanceof Refusal)
        error.message = error.message.replace(/^[^:：]*\d[^:：]*[:：] ?/, "");
      throw error;
    }
  }
}

/**
 * @param {HTMLElement} root
 * @param {Draft} draft
 */
export async function drawEditor(root, draft) {
  const { games } = await catalogue();
  if (!draft.game) draft.set("game", games[0].name);
  const pack = await request("pack", { game: draft.game });
  const form = formOf(draft);
  const choose = (/** @type {string} */ game) => {
    const kept = new Draft(gameName(game) === gameName(draft.game) ? editor?.draft : "");
    kept.set("game", game);
    location.hash = editorAddress(kept);
  };
  const dealer = isEndgameForTwo(draft.game) ? "puzzle" : "new";
  const deal = async () => analyse((await request(dealer, { game: draft.game })).record);
  const editor = form && new Editor(draft, form, pack);
  const byMoves = h(
    "div",
    { class: "panel stack study-empty" },
    h("p", {}, t("In this game a position is set up by making its moves on the board.")),
    button(t("Analyse"), deal, { look: "primary" }),
  );
  fill(
    root,
    heading(
      t("Set up a position"),
      form && button(t("Deal at random"), deal, { icon: "play", look: "small study-tool" }),
      editor && button(t("Clear"), () => editor.clear(), { icon: "bin", look: "small study-tool" }),
      openRecordButton((record) => href("analyse", { record })),
    ),
    gamePicker(games.map(withEditorRules), draft.game, choose),
    editor?.element ?? byMoves,
  );
}
