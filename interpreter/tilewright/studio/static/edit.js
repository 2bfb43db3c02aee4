// The Design view: a file as a form and as text, with its faults.

import { canUndo, forgetChanges, settled, undo } from "./changes.js";
import { button, fill, h, menu, notify, prose } from "./dom.js";
import { draftTexts, filesWithDrafts, otherDrafts } from "./drafts.js";
import { Editor } from "./editor.js";
import * as folder from "./files.js";
import * as filing from "./filing.js";
import { Form } from "./form.js";
import { FIRST_FILE, lastOpened, OpenFile } from "./open-file.js";
import { afterPause } from "./pause.js";
import { askToPrint } from "./printing.js";
import { problemList } from "./problems.js";
import { askOrFail } from "./server.js";
import { catalogue, locale } from "./words.js";

const { _ } = catalogue("studio-design");

const KIND_LINE = /^(rulebook|tile[ _-]?set|record|translation) *:/im;

/** The summary is one of the diagnostics, which are only in English. */
const allClear = ({ summary }) => (locale.startsWith("en") ? `✔ No faults: ${summary}.` : _("✔ No faults."));

export class EditView {
  knownNames = {};
  check = afterPause(() => this.findFaults());
  name = h("h2", { tabindex: -1 });
  status = h("span", { class: "state" });
  banners = h("div", { "aria-live": "polite" });
  faults = h("div", { class: "faults", "aria-live": "polite" });

  constructor(root, language) {
    const frame = h("div", { class: "editor" });
    const workspace = h("div", { class: "workspace" });
    this.form = new Form(workspace);
    this.editor = new Editor(frame, language, { ontype: () => this.file.typed(), knownNames: () => this.knownNames });
    this.file = new OpenFile(this.editor, () => this.changed());
    this.makeButtons();
    const bar = h("div", { class: "bar" }, this.name, this.status, Object.values(this.buttons), this.more);
    fill(workspace, this.form.element, frame);
    fill(root, h("div", { class: "sheet" }, bar, this.banners, workspace, this.faults));

    folder.on("files", () => this.file.id && this.showState());
    folder.on("reopen", () => this.enter());
    addEventListener("keydown", (event) => {
      const isSave = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === "s";
      if (!isSave || root.hidden) return;
      event.preventDefault();
      if (!document.querySelector("dialog")) this.save();
    });
  }

  makeButtons() {
    /** It acts on the open file, once the form's changes are in it. */
    const action = (label, act, attributes = {}) =>
      button(label, () => settled().then(() => act(this.file.id)), attributes);
    const handOver = (view) => (file) => folder.announce(view, { file });
    const close = (id) => this.file.close(id);
    const startFrom = (id) => (this.kind === "tileset" ? filing.askForNewTiles(id) : filing.askForNewRules(id));
    // Typing neither adds a button nor moves one, so none comes to stand where another was.
    this.buttons = {
      undo: action(_("Undo"), undo, { "data-repeats": true, title: _("Undo the form's last change") }),
      discard: action(_("Discard"), (id) => this.file.askToDiscard(() => forgetChanges(id))),
      save: button(_("Save"), () => this.save(), { class: "save", "aria-keyshortcuts": "Control+S" }),
      start: action(_("Start from this"), startFrom, { class: "main" }),
      play: action(_("Play it"), handOver("play")),
      use: action(_("Play them"), (id) => filing.askForRulesWith(id, this.knownNames.read ?? [])),
      replay: action(_("Replay it"), handOver("replay")),
      test: action(_("Test it"), handOver("test")),
      print: action(_("Print it"), askToPrint),
    };
    this.items = {
      open: action(_("Open another file"), filing.askToOpen),
      rename: action(_("Rename"), (id) => filing.askToRename(id, close)),
      duplicate: action(_("Duplicate"), filing.askToDuplicate),
      remove: action(_("Delete"), (id) => filing.askToDelete(id, close)),
    };
    for (const each of Object.values(this.buttons)) each.hidden = true;
    this.more = menu(_("More"), Object.values(this.items));
  }

  /** A number that is still being typed counts too. */
  async save() {
    const typing = /** @type {HTMLElement} */ (this.form.element.querySelector("input:focus"));
    typing?.blur();
    typing?.focus();
    await settled();
    await this.file.save();
  }

  /** `id` comes from an address such as `#edit/rulebook/FILE`. */
  async enter(id = "") {
    if (id) return this.open(id);
    if (this.file.id) return this.file.followDisk();
    const wanted = lastOpened();
    await this.open(folder.fileOf(wanted) || filesWithDrafts().includes(wanted) ? wanted : FIRST_FILE);
  }

  async open(id, line, column) {
    try {
      await this.file.open(id);
    } catch (error) {
      notify(error.message);
      if (!this.file.id && id !== FIRST_FILE) await this.open(FIRST_FILE);
      return;
    }
    if (!line) return document.activeElement === document.body && this.name.focus();
    this.form.showText();
    this.editor.goTo(line, column);
  }

  /** From the text, since the file may be new or its first line changed. */
  get kind() {
    const written = this.editor.text.match(KIND_LINE)?.[1];
    return written?.toLowerCase().replace(/[ _-]/, "") ?? folder.fileOf(this.file.id)?.kind;
  }

  changed() {
    if (!this.file.id) return;
    if (this.shownId !== this.file.id) {
      this.shownId = this.file.id;
      this.knownNames = {};
      fill(this.faults);
    }
    this.form.open(this.file.id, this.kind);
    this.showState();
    this.check();
  }

  async findFaults() {
    const { id } = this.file;
    const { text } = this.editor;
    const answer = id && (await askOrFail("check", { file: id, drafts: draftTexts() }));
    if (!id || id !== this.file.id) return;
    // Names for completion are of use even if the user has typed on.
    if (answer.summary) this.knownNames = answer;
    if (text !== this.editor.text) return;
    this.editor.underline(answer.problems.filter((problem) => problem.file === id));
    const problems = answer.problems.map((problem) => this.form.reworded(problem));
    fill(this.faults, problemList(problems) || h("p", { class: "fine" }, allClear(answer)));
    this.form.checked(answer);
  }

  showState() {
    const { id, isUnsaved, status } = this.file;
    const { undo, discard, save, start, play, use, replay, test, print } = this.buttons;
    const { rename, duplicate, remove } = this.items;
    const { kind } = this;
    const isMine = folder.isMine(id);
    fill(this.name, folder.nameOf(id));
    fill(this.status, status);
    for (const each of [undo, discard, save, rename, duplicate, remove]) each.hidden = !isMine;
    undo.ariaDisabled = String(!canUndo(id));
    discard.disabled = !isUnsaved;
    save.classList.toggle("main", isUnsaved);
    const isDesign = kind !== "record" && kind !== "translation";
    start.hidden = isMine || !isDesign;
    play.hidden = !isDesign || kind === "tileset";
    print.hidden = play.hidden;
    use.hidden = kind !== "tileset";
    replay.hidden = kind !== "record";
    test.hidden = !isDesign;
    this.showBanners();
  }

  showBanners() {
    const { id, saveFault } = this.file;
    const others = otherDrafts(id);
    const shown = JSON.stringify([id, saveFault?.message, others.length > 0]);
    if (shown === this.shownBanners) return;
    this.shownBanners = shown;
    const seeOther = button(_("See it"), () => this.file.askAbout(otherDrafts(id)[0]));
    fill(
      this.banners,
      saveFault &&
        h(
          "p",
          { class: "banner fault", role: "alert" },
          h("span", {}, prose(_("Not saved. {reason}", { reason: saveFault.message }))),
        ),
      others.length > 0 &&
        h("p", { class: "banner" }, _("This file has other unsaved text, from another tab."), seeOther),
    );
  }
}
