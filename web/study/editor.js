// Setting up a position by tapping: choose a pile, then its cards. The draft lives in the address.

import { Refusal, catalogue, request } from "../backend.js";
import { cardImage, cardName } from "../board/card.js";
import { announce, button, segments } from "../controls.js";
import { classes, fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { href, setAddress } from "../router.js";
import { gameName } from "../spec.js";
import {
  Draft,
  UNSEEN,
  fieldsOf,
  formOf,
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
   * @param {string} key
   * @param {string[]} values
   */
  change(key, values) {
    this.draft.put(key, values);
    setAddress(editorAddress(this.draft));
    keepingFocus(this.element, () => this.draw());
  }

  /** @param {string} card */
  add(card) {
    const pile = this.fields.piles.find(({ key }) => key === this.active);
    const cards = pile?.single ? [] : this.draft.cards(this.active);
    const firstUnseen = cards.includes(UNSEEN) ? cards.indexOf(UNSEEN) : cards.length;
    announce(`${pile?.label}: ${cardName(card)}`);
    this.change(this.active, cards.toSpliced(firstUnseen, 0, card));
  }

  draw() {
    const { draft } = this;
    const { piles, settings } = this.fields;
    const used = piles.flatMap(({ key, really }) => draft.cards(key).map((card) => really ?? card));
    // A wild may stand for a rank of which no card is left.
    const standing = piles.some(({ key, really }) => key === this.active && really !== undefined);
    const choices = settings.map((setting) => {
      const { key, label, values } = setting;
      const row = segments(label, values, valueOf(draft, setting), (name) =>
        draft.put(key, [name]),
      );
      row.addEventListener("change", () => setAddress(editorAddress(draft)));
      return row;
    });
    const active = piles.find(({ key }) => key === this.active)?.label ?? "";
    const done = button(t("Analyse"), () => this.problem.guard(() => this.finish()), {
      look: "primary",
      key: "done",
    });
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
          h("p", {}, h("span", { class: "muted" }, t("Tap cards for:")), " ", h("b", {}, active)),
          done,
        ),
        palette(this.pack, standing ? [] : used, (card) => this.add(card)),
      ),
    );
  }

  /** @param {Pile} pile */
  drawPile({ key, label, unseen }) {
    const cards = this.draft.cards(key);
    const choose = () => {
      this.active = key;
      this.change(key, this.draft.cards(key));
    };
    const named = cards.filter((card) => card !== UNSEEN);
    const faces = named.map((card, i) => {
      const removal = t("Remove {card}", { card: cardName(card) });
      const onclick = () => this.change(key, without(this.draft.cards(key), [card]));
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
      this.draft.put(key, [...named, ...Array(wanted).fill(UNSEEN)]);
      setAddress(editorAddress(this.draft));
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
      { class: "pile-unseen", title: t("Unseen cards") },
      cardImage(null),
      stepper(t("One unseen card fewer"), "−", -1),
      input,
      stepper(t("One more unseen card"), "+", 1),
    );
  }

  async finish() {
    const record = recordOf(this.draft, this.form, this.seats);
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
    const kept = new Draft(gameName(game) === gameName(draft.game) ? draft : "");
    kept.set("game", game);
    location.hash = editorAddress(kept);
  };
  const deal = async () => analyse((await request("new", { game: draft.game })).record);
  const clear = () => {
    setAddress(editorAddress(new Draft({ game: draft.game })));
    return drawEditor(root, new Draft({ game: draft.game }));
  };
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
      form && button(t("Clear"), clear, { icon: "bin", look: "small study-tool" }),
      openRecordButton((record) => href("analyse", { record })),
    ),
    gamePicker(games.map(withEditorRules), draft.game, choose),
    form ? new Editor(draft, form, pack).element : byMoves,
  );
}
