// The Replay view: any record, a decision or a turn at a time.

import { Board } from "./board.js";
import { button, counted, fill, h, prose, sentence } from "./dom.js";
import { draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { Panel } from "./panel.js";
import { problemList } from "./problems.js";
import { askToSave } from "./save-game.js";
import { askOrFail } from "./server.js";
import { allTabs, thisTab } from "./storage.js";

export class ReplayView {
  at = 0;
  loads = 0;
  record = null;

  constructor(root) {
    this.root = root;
    this.board = new Board();
    this.panel = new Panel(() => this.update());
    this.picker = h("label", { class: "picker" });
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: 0,
      value: 0,
      "aria-label": "Decision",
      oninput: () => this.goTo(Number(this.slider.value)),
    });
    this.caption = h("div", { "aria-live": "polite" });
    const step = (label, name, to) => button(label, () => this.goTo(to()), { "aria-label": name, title: name });
    const controls = h(
      "div",
      { class: "row steps", "data-repeats": true },
      step("Start", "To the start", () => 0),
      step("◀◀", "Back a turn", () => this.turnFrom(-1)),
      step("◀", "Back a move", () => this.moveFrom(-1)),
      step("▶", "On a move", () => this.moveFrom(1)),
      step("▶▶", "On a turn", () => this.turnFrom(1)),
      step("End", "To the end", () => Infinity),
      this.slider,
    );
    const bar = h(
      "div",
      { class: "bar" },
      this.picker,
      button("Play on from here", () => this.playOn()),
      button("Save game", () => this.save()),
    );
    fill(
      root,
      h("div", { class: "sheet" }, bar, this.board.element, h("div", { class: "tray" }, controls, this.caption)),
      this.panel.element,
    );
    this.controls = [...bar.querySelectorAll("button"), ...controls.querySelectorAll("button"), this.slider];
    for (const control of this.controls) control.disabled = true;
    folder.on("files", () => !root.hidden && this.showPicker());
    for (const change of ["disk", "drafts"]) folder.on(change, () => !root.hidden && this.load());
    addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (
        way &&
        !root.hidden &&
        this.record &&
        !event.altKey &&
        !document.activeElement?.closest("input, select, dialog")
      )
        this.goTo(this.turnFrom(way));
    });
  }

  /** From a `file`, or from the `text` of a game that a test found. */
  async enter(source) {
    const latest = thisTab.get("latest record");
    thisTab.set("latest record", null);
    const wanted = source ?? (latest && { file: latest });
    if (wanted) this.clear();
    this.source = wanted ?? this.source ?? thisTab.get("replayed") ?? allTabs.get("replayed");
    thisTab.set("replayed", this.source);
    allTabs.set("replayed", this.source);
    this.showPicker();
    await this.load();
  }

  showPicker() {
    const none = this.source?.text ? "A game that a test found" : "Choose a record…";
    const onchange = (event) => (event.target.value ? this.enter({ file: event.target.value }) : this.showPicker());
    const hadFocus = this.picker.contains(document.activeElement);
    fill(this.picker, h("span", {}, "Record"), folder.fileSelect(["record"], this.source?.file, { onchange }, none));
    if (hadFocus) this.picker.querySelector("select").focus();
  }

  /** Reads the record again. One that is already on the table keeps its place. */
  async load() {
    if (!this.source) return this.clear(h("p", {}, "Choose a record above. Games that you save are listed there."));
    this.loads += 1;
    const { loads } = this;
    const record = await askOrFail("record", { ...this.source, drafts: draftTexts() });
    if (loads !== this.loads) return;
    if (record.failed) return this.clear(problemList(record.problems));
    const isNew = !this.record;
    this.record = record;
    this.slider.max = String(record.game.moves.length);
    for (const control of this.controls) control.disabled = false;
    this.board.isFollowing ||= isNew;
    const start = record.game.shows ? Infinity : 0;
    this.goTo(isNew ? start : this.at);
  }

  clear(caption) {
    this.record = null;
    this.slider.value = "0";
    for (const control of this.controls) control.disabled = true;
    this.board.clear();
    this.panel.clear();
    fill(this.caption, caption);
  }

  /** All of it, wherever the slider stands. */
  save() {
    const { game, says, unplayed } = this.record;
    askToSave({ ...game, says, unplayed });
  }

  position() {
    return { ...this.record.game, moves: this.record.game.moves.slice(0, this.at) };
  }

  playOn() {
    const game = { ...this.position(), shows: null };
    folder.announce("play", { game });
  }

  /** Declining is no move, so it is stepped over. */
  moveFrom(way) {
    const { moves } = this.record.game;
    let at = this.at + way;
    while (at > 0 && at < moves.length && /(^| )pass$/.test(moves[at])) at += way;
    return at;
  }

  turnFrom(way) {
    const { turns } = this.record;
    let at = this.at + way;
    while (at > 0 && at < turns.length && turns[at] === turns[at - 1]) at += way;
    return at;
  }

  goTo(at) {
    this.at = Math.max(0, Math.min(at, this.record.game.moves.length));
    this.slider.value = String(this.at);
    this.update();
  }

  /** While the slider is dragged, only the latest position is asked for. */
  async update() {
    if (this.isAsking || !this.record) return;
    const { at, record } = this;
    this.isAsking = true;
    const details = { ...this.position(), watching: true, open: this.panel.openBags, drafts: draftTexts() };
    const scene = await askOrFail("game", details);
    this.isAsking = false;
    if (at !== this.at || record !== this.record) return this.update();
    if (scene.failed) {
      this.board.clear();
      this.panel.clear();
      return fill(this.caption, problemList(scene.problems));
    }
    this.board.show(scene, this.panel.gaps.checked);
    this.panel.show(scene);
    const {
      turns,
      says,
      game: { moves },
    } = record;
    const isLast = at === moves.length;
    const made = moves.slice(turns.indexOf(turns[at - 1]), at).filter((move) => !/(^| )pass$/.test(move));
    const where = at ? `Turn ${turns[at - 1]} of ${turns.at(-1)}` : "The start";
    const faults = record.problems.filter((problem) => isLast || problem.severity === "warning");
    fill(
      this.caption,
      h(
        "p",
        {},
        h("b", {}, where),
        at > 0 && `: ${made.join("; ")}`,
        scene.finished && h("b", {}, ". The game is over."),
      ),
      record.unplayed > 0 && h("p", {}, `${counted(record.unplayed, "later move")} in the record cannot be played.`),
      problemList(faults) || (isLast && says && h("p", {}, prose(sentence(says)))),
    );
  }
}
