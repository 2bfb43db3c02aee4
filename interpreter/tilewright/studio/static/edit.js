// The Edit view: the files, the editor, its faults and the tiles.

import { button, dialog, field, fill, h, prose } from "./dom.js";
import { draftTexts, filesWithDrafts, otherDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { FileList } from "./file-list.js";
import * as folder from "./files.js";
import { FIRST_FILE, lastOpened, OpenFile } from "./open-file.js";
import { problemList } from "./problems.js";
import { askOrFail, askOrThrow } from "./server.js";
import { TileList } from "./tile-list.js";

const PAUSE_MS = 60;

/** Runs `work` after a pause in the calls, and never twice at once. */
function afterPause(work) {
  let timer;
  let isRunning = false;
  let isWanted = false;
  async function run() {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await work();
    } finally {
      isRunning = false;
      if (isWanted) run();
    }
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, PAUSE_MS);
  };
}

export class EditView {
  knownNames = {};
  check = afterPause(() => this.findFaults());
  draw = afterPause(() => this.drawTiles());
  list = new FileList((id) => this.open(id));
  tiles = new TileList();
  name = h("h2");
  status = h("span", { class: "state" });
  banners = h("div", { "aria-live": "polite" });
  faults = h("div", { class: "faults", "aria-live": "polite" });

  constructor(root, language) {
    const frame = h("div", { class: "editor" });
    this.editor = new Editor(frame, language, { ontype: () => this.file.typed(), knownNames: () => this.knownNames });
    this.file = new OpenFile(this.editor, () => this.changed());
    const handOver = (view) => () => folder.announce(view, { file: this.file.id });
    // Typing neither adds a button nor moves one, so none comes to stand where another was.
    this.buttons = {
      discard: button("Discard", () => this.file.askToDiscard()),
      save: button("Save", () => this.file.save(), { class: "save", "aria-keyshortcuts": "Control+S" }),
      start: button("Start from this", () => this.askForNew(), { class: "main" }),
      play: button("Play it", handOver("play")),
      replay: button("Replay it", handOver("replay")),
      test: button("Test it", handOver("test")),
    };
    for (const each of Object.values(this.buttons)) each.hidden = true;
    const create = button("New house rule", () => this.askForNew(), { class: "main" });
    this.sidebar = h("div", { class: "sidebar" }, create, this.list.element);
    const showFiles = button("Files", () => this.sidebar.classList.toggle("shown"), { class: "narrow-only" });
    const bar = h("div", { class: "bar" }, showFiles, this.name, this.status, Object.values(this.buttons));
    fill(root, this.sidebar, h("div", { class: "sheet" }, bar, this.banners, frame, this.faults), this.tiles.element);

    folder.on("files", () => this.file.id && this.showState());
    addEventListener("keydown", (event) => {
      const isSave = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === "s";
      if (!isSave || root.hidden) return;
      event.preventDefault();
      if (!document.querySelector("dialog")) this.file.save();
    });
  }

  async enter() {
    if (this.file.id) return this.file.followDisk();
    const wanted = lastOpened();
    await this.open(folder.fileOf(wanted) || filesWithDrafts().includes(wanted) ? wanted : FIRST_FILE);
  }

  async open(id, line, column) {
    await this.file.open(id);
    this.sidebar.classList.remove("shown");
    if (line) this.editor.goTo(line, column);
  }

  changed() {
    if (this.shownId !== this.file.id) {
      this.shownId = this.file.id;
      this.tiles.clear();
      fill(this.faults);
    }
    this.showState();
    this.check();
  }

  askForNew() {
    const { id } = this.file;
    const isStart = !folder.isMine(id) && folder.fileOf(id)?.kind !== "record";
    const from = folder.fileSelect(["rulebook", "tileset"], isStart ? id : FIRST_FILE);
    const name = h("input", { required: true, maxlength: 80, autofocus: true, placeholder: "Keen rangers" });
    dialog("New house rule", [field("Name", name), field("Start from", from)], {
      Create: async () => {
        const { file } = await askOrThrow("new", { file: from.value, title: name.value });
        await folder.refresh();
        await this.open(file);
        setTimeout(() => this.editor.goTo(Infinity));
      },
    });
  }

  /** Gives null if the editor has moved on by the time that the answer comes. */
  async askAboutText(question) {
    const { id } = this.file;
    const { text } = this.editor;
    const answer = await askOrFail(question, { file: id, drafts: draftTexts() });
    // Names for completion are of use even if the user has typed on.
    if (answer.summary && id === this.file.id) this.knownNames = answer;
    return id === this.file.id && text === this.editor.text ? answer : null;
  }

  async findFaults() {
    const answer = await this.askAboutText("check");
    if (!answer) return;
    this.editor.underline(answer.problems.filter((problem) => problem.file === this.file.id));
    fill(this.faults, problemList(answer.problems) || h("p", { class: "fine" }, `✔ No faults: ${answer.summary}.`));
    if (!answer.summary) return this.tiles.hide();
    this.draw();
  }

  async drawTiles() {
    const answer = await this.askAboutText("tiles");
    if (answer?.failed) this.tiles.hide();
    else if (answer) this.tiles.show(answer);
  }

  showState() {
    const { id, draft, status } = this.file;
    const { discard, save, start, play, replay, test } = this.buttons;
    const isMine = folder.isMine(id);
    const kind = folder.fileOf(id)?.kind;
    fill(this.name, folder.nameOf(id));
    fill(this.status, status);
    discard.hidden = !isMine;
    discard.disabled = !draft;
    save.hidden = !isMine;
    save.classList.toggle("main", Boolean(draft));
    start.hidden = isMine || kind === "record";
    play.hidden = kind === "record" || kind === "tileset";
    replay.hidden = kind !== "record";
    test.hidden = kind === "record";
    this.showBanners();
    this.list.show(id);
  }

  showBanners() {
    const { id, saveFault } = this.file;
    const others = otherDrafts(id);
    const shown = JSON.stringify([id, saveFault?.message, others.length > 0]);
    if (shown === this.shownBanners) return;
    this.shownBanners = shown;
    const seeOther = button("See it", () => this.file.askAbout(otherDrafts(id)[0]));
    fill(
      this.banners,
      saveFault &&
        h("p", { class: "banner fault", role: "alert" }, h("span", {}, "Not saved. ", prose(saveFault.message))),
      others.length > 0 && h("p", { class: "banner" }, "This file has other unsaved text, from another tab.", seeOther),
    );
  }
}
