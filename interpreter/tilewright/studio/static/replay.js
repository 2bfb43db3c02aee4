// The Replay view: any record, a decision or a turn at a time.

import { button, fill, h, prose, sentence } from "./dom.js";
import { draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { logLine } from "./log.js";
import { problemList } from "./problems.js";
import { ReviewPane } from "./review.js";
import { showRules } from "./rules-card.js";
import { askToSave } from "./save-game.js";
import { pointsTable } from "./seats.js";
import { askOrFail } from "./server.js";
import { allTabs, thisTab } from "./storage.js";
import { Table } from "./table.js";
import { catalogue } from "./words.js";

const { _, ngettext, pgettext } = catalogue("studio-play");

const isPass = (move) => /(^| )pass$/.test(move);

/** For this tab, and for a new one. */
const remembered = (name) => thisTab.get(name) ?? allTabs.get(name);
function remember(name, value) {
  thisTab.set(name, value);
  allTabs.set(name, value);
}

export class ReplayView {
  at = 0;
  loads = 0;
  record = null;
  /** A move of the review's that is on the board: its `heading`, and for a better one the `moves` that lead there. */
  variation = null;

  constructor(root) {
    this.root = root;
    this.table = new Table(root, () => this.update());
    this.review = new ReviewPane(this);
    this.table.drawer.prepend(this.review.element);
    this.picker = h("label", { class: "picker" });
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: 0,
      value: 0,
      "aria-label": _("Decision"),
      oninput: () => this.goTo(Number(this.slider.value)),
    });
    this.caption = h("div", { class: "caption", "aria-live": "polite" });
    const step = (label, name, to) => button(label, () => this.goTo(to()), { "aria-label": name, title: name });
    const controls = h(
      "div",
      { class: "row steps", "data-repeats": true },
      step(pgettext("beginning", "Start"), _("To the start"), () => 0),
      step("◀◀", _("Back a turn"), () => this.turnFrom(-1)),
      step("◀", _("Back a move"), () => this.moveFrom(-1)),
      step("▶", _("On a move"), () => this.moveFrom(1)),
      step("▶▶", _("On a turn"), () => this.turnFrom(1)),
      step(_("End"), _("To the end"), () => Infinity),
      this.slider,
    );
    const buttons = [
      button(_("Review"), () => this.openReview()),
      button(_("Rules"), () => showRules(this.record.game), { class: "seldom" }),
      button(_("Play on from here"), () => this.playOn(), { class: "seldom" }),
      button(_("Save game"), () => this.save(), { class: "seldom" }),
    ];
    fill(this.table.bar, this.picker, buttons[0], this.table.moreButton, buttons.slice(1));
    fill(this.table.tray, controls, this.caption);
    this.controls = [...buttons, ...controls.querySelectorAll("button"), this.slider];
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

  /** From a `file`, or from the `text` of a game, which may have a `name`. If it `reviews`, that starts at once. */
  async enter(source) {
    const latest = thisTab.get("latest record");
    thisTab.set("latest record", null);
    const wanted = source ?? (latest && { file: latest });
    if (wanted) {
      this.clear();
      remember("replayed to", null);
    }
    this.source = wanted ?? this.source ?? remembered("replayed");
    remember("replayed", this.source);
    this.showPicker();
    await this.load();
    if (source?.reviews && this.record) this.openReview();
  }

  openReview() {
    this.review.open();
    this.table.openDrawer(true);
  }

  showPicker() {
    const none = this.source?.text ? (this.source.name ?? _("A game that a test found")) : _("Choose a record…");
    const onchange = (event) => (event.target.value ? this.enter({ file: event.target.value }) : this.showPicker());
    const hadFocus = this.picker.contains(document.activeElement);
    fill(this.picker, h("span", {}, _("Record")), folder.fileSelect(["record"], this.source?.file, { onchange }, none));
    if (hadFocus) this.picker.querySelector("select").focus();
  }

  /** Reads the record again. One that is already on the table keeps its place. */
  async load() {
    if (!this.source) return this.clear(h("p", {}, _("Choose a record above. Games that you save are listed there.")));
    this.loads += 1;
    const { loads } = this;
    const record = await askOrFail("record", { ...this.source, drafts: draftTexts() });
    if (loads !== this.loads) return;
    if (record.failed) return this.clear(problemList(record.problems));
    const isNew = !this.record;
    this.record = record;
    this.slider.max = String(record.game.moves.length);
    for (const control of this.controls) control.disabled = false;
    this.table.board.camera.isFollowing ||= isNew;
    this.review.follow(this.source, record.game);
    const start = remembered("replayed to") ?? (record.game.shows || this.source.reviews ? Infinity : 0);
    this.goTo(isNew ? start : this.at);
  }

  clear(caption) {
    this.record = null;
    this.slider.value = "0";
    for (const control of this.controls) control.disabled = true;
    this.table.clear();
    this.review.clear();
    fill(this.caption, caption);
  }

  /** All of it, wherever the slider stands. */
  save() {
    const { game, says, unplayed } = this.record;
    askToSave({ ...game, says, unplayed });
  }

  position() {
    return { ...this.record.game, moves: this.variation?.moves ?? this.record.game.moves.slice(0, this.at) };
  }

  playOn() {
    const game = { ...this.position(), shows: null };
    folder.announce("play", { game, drawsSoFar: this.scene?.draws });
  }

  /** Declining is no move, so it is stepped over. */
  moveFrom(way) {
    const { moves } = this.record.game;
    let at = this.at + way;
    while (at > 0 && at < moves.length && isPass(moves[at])) at += way;
    return at;
  }

  turnFrom(way) {
    const { turns } = this.record;
    let at = this.at + way;
    while (at > 0 && at < turns.length && turns[at] === turns[at - 1]) at += way;
    return at;
  }

  goTo(at, variation = null) {
    this.at = Math.max(0, Math.min(at, this.record.game.moves.length));
    this.variation = variation;
    this.slider.value = String(this.at);
    remember("replayed to", this.at);
    this.update();
  }

  showTurn(turn) {
    this.goTo(this.record.turns.findLastIndex((each) => each <= turn) + 1);
  }

  showMoves({ turn, start, played, better }, isBetter) {
    const heading = isBetter
      ? _("A better move in turn {turn}", { turn })
      : _("What was played in turn {turn}", { turn });
    const moves = isBetter ? [...this.record.game.moves.slice(0, start), ...better] : null;
    this.goTo(start + played.length, { heading, moves });
  }

  /** While the slider is dragged, only the latest position is asked for. */
  async update() {
    if (this.isAsking || !this.record) return;
    const { at, record, variation } = this;
    this.isAsking = true;
    this.root.setAttribute("aria-busy", "true");
    const details = { ...this.position(), watching: true, open: this.table.panel.openBags, drafts: draftTexts() };
    const scene = await askOrFail("game", details);
    this.isAsking = false;
    this.root.removeAttribute("aria-busy");
    if (at !== this.at || record !== this.record || variation !== this.variation) return this.update();
    if (scene.failed) {
      this.table.clear();
      return fill(this.caption, problemList(scene.problems));
    }
    this.scene = scene;
    this.table.show(scene);
    this.review.show(scene.seats, record.turns[at - 1] ?? 0);
    fill(this.caption, this.told(scene));
  }

  told(scene) {
    const { turns, says, unplayed, problems, game } = this.record;
    const turn = turns[this.at - 1] ?? 0;
    const isLast = this.at === game.moves.length;
    const where =
      this.variation?.heading ?? (turn ? _("Turn {turn} of {last}", { turn, last: turns.at(-1) }) : _("The start"));
    const lines = scene.log.find((each) => each.turn === turn)?.lines ?? [];
    const faults = problems.filter((problem) => isLast || problem.severity === "warning");
    const ending = h("div", {}, h("h3", {}, scene.verdict), h("p", {}, _("The game is over.")));
    return [
      scene.finished && !this.variation
        ? h("div", { class: "result" }, ending, pointsTable(scene))
        : h(
            "div",
            { class: "told" },
            h("b", {}, where),
            lines.map((line) => logLine(line, scene.seats, this.table.board)),
          ),
      unplayed > 0 &&
        h(
          "p",
          {},
          ngettext(
            "{n} later move in the record cannot be played.",
            "{n} later moves in the record cannot be played.",
            unplayed,
          ),
        ),
      problemList(faults) || (isLast && says && h("p", {}, prose(sentence(says)))),
    ];
  }
}
