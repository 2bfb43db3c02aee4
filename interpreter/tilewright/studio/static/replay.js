// The Replay view: any record, a decision or a turn at a time.

import { Board } from "./board.js";
import { button, fill, h, prose, sentence } from "./dom.js";
import * as folder from "./files.js";
import { askToKeep } from "./keeping.js";
import { Panel } from "./panel.js";
import { problemList } from "./problems.js";
import { ask } from "./server.js";

export class ReplayView {
  at = 0;

  constructor(root) {
    this.root = root;
    this.board = new Board();
    this.panel = new Panel(() => this.update());
    this.picker = h("label", { class: "picker" });
    this.slider = h("input", { type: "range", min: 0, max: 0, value: 0, "aria-label": "Decision", oninput: () => this.goTo(Number(this.slider.value)) });
    this.caption = h("div", { "aria-live": "polite" });
    const step = (label, name, to) => button(label, () => this.record && this.goTo(to()), { "aria-label": name, title: name });
    const controls = h("div", { class: "row steps" },
      step("Start", "To the start", () => 0), step("◀◀", "Back a turn", () => this.turnFrom(-1)), step("◀", "Back a move", () => this.moveFrom(-1)),
      step("▶", "On a move", () => this.moveFrom(1)), step("▶▶", "On a turn", () => this.turnFrom(1)), step("End", "To the end", () => Infinity), this.slider);
    const bar = h("div", { class: "bar" }, this.picker,
      button("Play on from here", () => this.record && this.playOn()),
      button("Save game", () => this.record && askToKeep({ ...this.position(), says: this.record.says })));
    fill(root, h("div", { class: "sheet" }, bar, this.board.element, h("div", { class: "tray" }, controls, this.caption)), this.panel.element);
    addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way && !root.hidden && this.record && !event.altKey && !event.target.closest?.("input, select, dialog")) this.goTo(this.turnFrom(way));
    });
  }

  /** From a `file`, or from the `text` of a game that a test found. */
  async enter(source) {
    const latest = folder.kept("latest record");
    folder.keep("latest record", null);
    const isNew = source || latest;
    this.source = source ?? (latest ? { file: latest } : (this.source ?? folder.kept("replayed")));
    folder.keep("replayed", this.source);
    const none = this.source?.text ? "A game that a test found" : "Choose a record…";
    const onchange = (event) => event.target.value && this.enter({ file: event.target.value });
    const hadFocus = this.picker.contains(document.activeElement);
    fill(this.picker, h("span", {}, "Record"), folder.fileSelect(["record"], this.source?.file, { onchange }, none));
    if (hadFocus) this.picker.querySelector("select").focus();
    if (!this.source) return fill(this.caption, h("p", {}, "Choose a record above. Games that you save are listed there."));
    const asked = this.source;
    const record = await ask("record", { ...asked, drafts: folder.drafts() }).catch((error) => (
      { failed: true, problems: [{ severity: "error", message: error.message }] }));
    if (asked !== this.source) return;
    this.record = record.failed ? null : record;
    if (record.failed) return fill(this.caption, problemList(record.problems));
    this.slider.max = record.game.moves.length;
    this.board.isFollowing ||= Boolean(isNew);
    this.goTo(isNew && !record.game.shows ? 0 : isNew ? Infinity : this.at);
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
    this.slider.value = this.at = Math.max(0, Math.min(at, this.record.game.moves.length));
    this.update();
  }

  /** While the slider is dragged, only the latest position is asked for. */
  async update() {
    if (this.isAsking || !this.record) return;
    const { at, record } = this;
    this.isAsking = true;
    const details = { ...this.position(), watching: true, open: this.panel.openBags, drafts: folder.drafts() };
    const scene = await ask("game", details).catch((error) => ({ failed: true, problems: [{ severity: "error", message: error.message }] }));
    this.isAsking = false;
    if (at !== this.at || record !== this.record) return this.update();
    if (scene.failed) return fill(this.caption, problemList(scene.problems));
    this.board.show(scene, this.panel.gaps.checked);
    this.panel.show(scene);
    const { turns, says, game: { moves } } = record;
    const isLast = at === moves.length;
    const made = moves.slice(turns.indexOf(turns[at - 1]), at).filter((move) => !/(^| )pass$/.test(move));
    const where = at ? `Turn ${turns[at - 1]} of ${turns.at(-1)}` : "The start";
    const faults = record.problems.filter((problem) => isLast || problem.severity === "warning");
    fill(this.caption,
      h("p", {}, h("b", {}, where), at > 0 && `: ${made.join("; ")}`, scene.finished && h("b", {}, ". The game is over.")),
      problemList(faults) || (isLast && says && h("p", {}, prose(sentence(says)))));
  }
}
