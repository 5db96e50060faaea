// The analysis board: a position from the link, advice on it, and play for every seat.

import { request } from "../backend.js";
import { button, segments } from "../controls.js";
import { fill, h, keepingFocus } from "../dom.js";
import { t } from "../i18n.js";
import { href, setAddress } from "../router.js";
import { drawAdvice, drawSolution } from "./advice.js";
import { Draft, draftOf } from "./draft.js";
import { drawEditor, editorAddress } from "./editor.js";
import { openRecordButton, recordForm } from "./opening.js";
import * as parts from "./parts.js";
import { playOnButton } from "./play-on.js";
import { Replay } from "./replay.js";
import { SearchQueue } from "./searches.js";
import { VariationList } from "./variation-list.js";
import { Variations } from "./variations.js";

/** @import { CardState, State } from "../types.js" */
/** @import { Line } from "./variations.js" */

const searches = new SearchQueue();

/** @param {string} record */
const addressOf = (record) => href("analyse", { record });

class Analysis {
  /** @type {State | null} */
  state = null;
  exact = false;
  title = h("h2");
  answer = h("div", { class: "study-section advice", "aria-live": "polite" });
  branch = h("div", { class: "study-buttons", tabindex: -1 });

  /**
   * @param {Variations} variations
   * @param {import("../router.js").Visit} visit
   */
  constructor(variations, { query, signal }) {
    this.variations = variations;
    /** @type {Replay} */
    this.replay = new Replay(signal, (state) => this.shown(state), this.play);
    this.replay.names = query.get("names")?.split("\n") ?? [];
    this.list = new VariationList(variations, this.replay.nameOf, (line, ply) =>
      this.go(line, ply),
    );
  }

  play = async (/** @type {string} */ move) =>
    this.changed(await this.variations.play(this.replay.ply, [move]));

  /**
   * Takes up a line of the engine's as a variation, and goes to one of its moves.
   * @param {string[]} line
   * @param {number} count
   */
  playLine = async (line, count) => {
    const { ply } = this.replay;
    await this.variations.play(ply, line);
    await this.changed(ply + count);
  };

  /** @param {number} ply where to go in the current line, now that the lines are others */
  changed(ply) {
    this.list.draw();
    return this.go(this.variations.current, ply);
  }

  /**
   * @param {Line} line
   * @param {number} ply
   */
  go(line, ply) {
    this.variations.current = line;
    this.replay.load(line.record, line.last);
    return this.replay.go(ply);
  }

  /** @param {State} state */
  shown(state) {
    const { ply, history, names, nameOf } = this.replay;
    const { lines, current } = this.variations;
    this.state = state;
    setAddress(
      href("analyse", {
        record: lines[0].record,
        variations: this.variations.write(),
        line: lines.indexOf(current) || null,
        ply: ply < history.length ? ply : null,
        names: names.join("\n") || null,
      }),
    );
    fill(
      this.title,
      state.turn
        ? t("{name} to move", { name: parts.shortName(nameOf(state.turn)) })
        : parts.resultText(state.scores ?? [], nameOf),
    );
    this.title.classList.toggle("over", !state.turn);
    this.list.point(ply);
    keepingFocus(this.branch, () =>
      fill(this.branch, current !== lines[0] && this.branchButtons()),
    );
    this.ask();
  }

  branchButtons() {
    const { variations, replay } = this;
    const back = () => {
      const { parent, ply } = variations.branchOf(variations.current);
      return this.go(parent, Math.min(ply, replay.ply));
    };
    const promote = () => {
      variations.promote();
      return this.changed(replay.ply);
    };
    const remove = () => this.changed(variations.remove());
    const look = "small icon-only";
    return [
      button(t("Leave the variation"), back, { look: "small", icon: "undo" }),
      button(t("Make it the main line"), promote, { look, icon: "crown" }),
      button(t("Delete the variation"), remove, { look, icon: "bin" }),
    ];
  }

  ask() {
    const unseen = t("This hand holds unseen cards. Type its move, or name them as in “draw1 8C”.");
    if (this.state?.moves.length) fill(this.answer, parts.waitingSign(t("Thinking…")));
    else fill(this.answer, this.state?.turn && h("p", { class: "muted" }, unseen));
    this.replay.unmark();
    this.think();
  }

  async think() {
    const { state, exact, replay } = this;
    if (!state?.moves.length) return;
    const wanted = () => state === this.state && exact === this.exact && !replay.signal.aborted;
    const onBest = (/** @type {string} */ move) => wanted() && replay.board.mark(move);
    const look = { nameOf: replay.nameOf, onBest, onLine: this.playLine };
    const { record } = replay;
    const search = async () => {
      const here = await request("rewind", { record, ply: state.ply });
      return (exact ? drawSolution : drawAdvice)(here.record, state, this.play, look);
    };
    const problem = new parts.Problem();
    /** @type {import("../dom.js").Child[] | undefined} */
    let drawn = [problem.element];
    await problem.guard(async () => (drawn = await searches.run(search, wanted)));
    if (wanted() && drawn) fill(this.answer, drawn);
  }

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
      h("header", {}, this.title, mode),
      this.answer,
    );
    const moves = parts.section(t("Moves"), this.branch, this.list.element, this.moveForm());
    fill(
      root,
      parts.heading(
        t("Analysis"),
        playOnButton(replay, () => this.state),
        button(t("Edit the position"), edit, { icon: "edit", look: "small study-tool" }),
        openRecordButton(addressOf, () => replay.record),
        parts.copyLinkButton(),
      ),
      h(
        "div",
        { class: "study-layout together all-hands" },
        replay.element,
        h("div", { class: "study-side" }, engine, moves),
      ),
    );
  }
}

/** @type {import("../router.js").Page} */
export async function analyse(root, visit) {
  const { query } = visit;
  const record = query.get("record");
  if (!record) return drawEditor(root, new Draft(query));
  const problem = new parts.Problem();
  await problem.guard(async () => {
    const variations = await Variations.read(record, query.get("variations"));
    variations.current = variations.lines[Number(query.get("line"))] ?? variations.current;
    const analysis = new Analysis(variations, visit);
    analysis.draw(root);
    await analysis.changed(query.has("ply") ? Number(query.get("ply")) : Infinity);
  });
  if (root.hasChildNodes()) return;
  const form = recordForm(addressOf, record, problem);
  fill(root, h("div", { class: "study-narrow" }, parts.section(t("Open a record"), form)));
}
