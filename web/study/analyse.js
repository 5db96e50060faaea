// The analysis board: a position from the link, advice on it, and play for every seat.

import { request } from "../backend.js";
import { button, segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { href, setAddress } from "../router.js";
import { drawAdvice, drawSolution } from "./advice.js";
import { Draft, draftOf } from "./draft.js";
import { drawEditor, editorAddress } from "./editor.js";
import { openRecordButton, recordForm } from "./opening.js";
import * as parts from "./parts.js";
import { Replay } from "./replay.js";

/** @import { CardState, State } from "../types.js" */

/** @param {string} record */
const addressOf = (record) => href("analyse", { record });

class Analysis {
  /** @type {State | null} */
  state = null;
  exact = false;
  title = h("h2");
  answer = h("div", { class: "study-section advice", "aria-live": "polite" });

  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @type {Replay} */
    this.replay = new Replay(signal, (state) => this.shown(state), this.play);
  }

  /** Later moves give way to this one, unless it is the one that was made. */
  play = async (/** @type {string} */ move) => {
    const { replay } = this;
    if (replay.history[replay.ply]?.move === move) return replay.go(replay.ply + 1);
    const { record } = await request("play", { record: await replay.recordHere(), move });
    await this.open(record, Infinity);
  };

  /**
   * @param {string} record
   * @param {number} ply
   */
  async open(record, ply) {
    await this.replay.open(record);
    this.replay.listMoves();
    await this.replay.go(ply);
  }

  /** @param {State} state */
  shown(state) {
    const { record, ply, history, nameOf } = this.replay;
    this.state = state;
    setAddress(href("analyse", { record, ply: ply < history.length ? ply : null }));
    fill(
      this.title,
      state.turn
        ? t("{name} to move", { name: nameOf(state.turn) })
        : parts.resultText(state.scores ?? [], nameOf),
    );
    this.ask();
  }

  ask() {
    const unseen = t("This hand holds unseen cards. Type its move, or name them as in “draw1 8C”.");
    if (this.state?.moves.length) fill(this.answer, parts.waitingSign(t("Thinking…")));
    else fill(this.answer, this.state?.turn && h("p", { class: "muted" }, unseen));
    this.think();
  }

  think = parts.coalesced(async () => {
    const { state, exact, replay } = this;
    if (!state?.moves.length || replay.signal.aborted) return;
    const problem = new parts.Problem();
    /** @type {import("../dom.js").Child[]} */
    let drawn = [problem.element];
    await problem.guard(async () => {
      drawn = await (exact ? drawSolution : drawAdvice)(
        await replay.recordHere(),
        state,
        this.play,
      );
    });
    if (state === this.state && exact === this.exact) fill(this.answer, drawn);
  });

  moveForm() {
    const problem = new parts.Problem();
    const typing = {
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      required: true,
    };
    const input = h("input", {
      "aria-label": t("Type a move"),
      placeholder: t("Type a move"),
      ...typing,
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      problem.guard(() => this.play(input.value).then(() => (input.value = "")));
    };
    const submit = h("button", { class: "button" }, t("Make the move"));
    return [h("form", { class: "study-line", onsubmit }, input, submit), problem.element];
  }

  /** @param {HTMLElement} root */
  draw(root) {
    const { replay } = this;
    const modes = [
      { name: "advice", label: t("Advice") },
      { name: "exact", label: t("Exact solution") },
    ];
    const mode = segments(t("Kind of answer"), modes, "advice", (name) => {
      this.exact = name === "exact";
      this.ask();
    });
    const edit = () =>
      (location.hash = editorAddress(draftOf(/** @type {CardState} */ (this.state))));
    const engine = h(
      "section",
      { class: "panel study-section study-engine" },
      this.title,
      mode,
      this.answer,
    );
    const moves = parts.section(t("Moves"), replay.list, this.moveForm());
    fill(
      root,
      parts.heading(
        t("Analysis"),
        button(t("Edit the position"), edit, { icon: "edit", look: "small study-tool" }),
        openRecordButton(addressOf, () => replay.record),
        parts.copyLinkButton(),
      ),
      h(
        "div",
        { class: "study-layout" },
        replay.element,
        h("div", { class: "study-side" }, engine, moves),
      ),
    );
  }
}

/** @type {import("../router.js").Page} */
export async function analyse(root, { query, signal }) {
  const record = query.get("record");
  if (!record) return drawEditor(root, new Draft(query));
  const analysis = new Analysis(signal);
  const problem = new parts.Problem();
  await problem.guard(async () => {
    await analysis.open(record, query.has("ply") ? Number(query.get("ply")) : Infinity);
    analysis.draw(root);
  });
  if (root.hasChildNodes()) return;
  const form = recordForm(addressOf, record, problem);
  fill(root, h("div", { class: "study-narrow" }, parts.section(t("Open a record"), form)));
}
