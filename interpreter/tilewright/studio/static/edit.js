// The Edit view: the files, the editor, its faults and the tiles.

import { button, counted, dialog, field, fill, h, notify } from "./dom.js";
import { Editor } from "./editor.js";
import * as folder from "./files.js";
import { problemList } from "./problems.js";
import { ask, askOrThrow, picture, request } from "./server.js";

const PAUSE = 60;
const FIRST_FILE = "rulebook/safari.yaml";

/** Runs `work` after a pause in the calls, and never twice at once. */
function afterPause(delay, work) {
  let timer, isRunning, isWanted;
  async function run() {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    await work().catch((error) => notify(error.message));
    isRunning = false;
    if (isWanted) run();
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, delay);
  };
}

export class EditView {
  known = {};
  check = afterPause(PAUSE, () => this.findFaults());
  draw = afterPause(PAUSE, () => this.drawTiles());

  constructor(root, language) {
    this.list = h("nav", { class: "file-list", "aria-label": "Files" });
    this.bar = h("div", { class: "bar" });
    this.faults = h("div", { class: "faults", "aria-live": "polite" });
    this.tiles = h("aside", { class: "tiles", "aria-label": "Tiles", tabindex: 0 });
    this.sidebar = h("div", { class: "sidebar" }, button("New house rule", () => this.askForNew(), { class: "main" }), this.list);
    const frame = h("div", { class: "editor" });
    fill(root, this.sidebar, h("div", { class: "sheet" }, this.bar, frame, this.faults), this.tiles);
    const handlers = { onchange: (text) => this.changed(text), onsave: () => this.save(), knownNames: () => this.known };
    this.editor = new Editor(frame, language, handlers);
    folder.events.addEventListener("files", () => this.showList());
    folder.events.addEventListener("saved", ({ detail }) => {
      if (detail.id === this.id) this.disk = detail;
      this.showState();
    });
    addEventListener("focus", () => this.followDisk());
  }

  async enter() {
    if (this.id) return this.followDisk();
    const wanted = folder.kept("open");
    await this.open(wanted && (folder.fileOf(wanted) || folder.draftOf(wanted)) ? wanted : FIRST_FILE);
  }

  async read(id) {
    const { text, version } = await request("GET", `file?id=${encodeURIComponent(id)}`).catch((error) => {
      if (error.status !== 404 || !folder.draftOf(id)) throw error;
      return { text: "", version: null };
    });
    return { text: text.replace(/\r\n?/g, "\n"), version };
  }

  async open(id, line, column) {
    if (id !== this.id) {
      const disk = await this.read(id);
      Object.assign(this, { id, disk });
      folder.keep("open", id);
      this.editor.show(folder.draftOf(id)?.text ?? disk.text, !folder.isMine(id));
      fill(this.faults);
      this.showState();
      this.check();
    }
    this.sidebar.classList.remove("shown");
    if (line) this.editor.goTo(line, column);
  }

  /** Takes up a change made in another program, unless there is unsaved text. */
  async followDisk() {
    const { id } = this;
    const [disk] = await Promise.all([id && this.read(id), folder.refresh()]).catch(() => []);
    if (disk && id === this.id && !folder.draftOf(id) && disk.version !== this.disk.version) {
      this.disk = disk;
      this.editor.replace(disk.text);
    }
  }

  changed(text) {
    const earlier = folder.draftOf(this.id);
    const draft = text === this.disk.text ? null : { text, version: earlier ? earlier.version : this.disk.version };
    folder.setDraft(this.id, draft);
    if (Boolean(earlier) !== Boolean(draft)) this.showState();
    this.check();
  }

  async save() {
    const { id } = this;
    try {
      await folder.save(id);
    } catch (error) {
      if (error.status !== 409) return notify(error.message);
      const disk = await this.read(id);
      const theirs = disk.version && h("details", {}, h("summary", {}, "See what is on disk"), h("pre", {}, disk.text));
      dialog(error.message, [h("p", {}, "Your text is not saved yet. Which do you want to keep?"), theirs], {
        "Keep mine": () => folder.save(id, disk.version),
        ...(disk.version && { "Take the file on disk": () => this.takeUp(disk) }),
      });
    }
  }

  async discard() {
    this.takeUp(await this.read(this.id));
  }

  takeUp(disk) {
    folder.setDraft(this.id, null);
    this.disk = disk;
    this.editor.replace(disk.text);
    this.showState();
  }

  askForNew() {
    const from = folder.fileSelect(["rulebook", "tileset"], folder.isMine(this.id) ? FIRST_FILE : this.id);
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

  async findFaults() {
    const [id, text] = [this.id, this.editor.text];
    const answer = await ask("check", { file: id, drafts: folder.drafts() }).catch((error) => (
      { problems: [{ severity: "error", message: error.message }] }));
    if (id !== this.id || text !== this.editor.text) return;
    this.editor.underline(answer.problems.filter((problem) => problem.file === id));
    fill(this.faults, problemList(answer.problems) || h("p", { class: "fine" }, `✔ No faults: ${answer.summary}.`));
    this.tiles.classList.toggle("stale", !answer.summary);
    if (answer.summary) {
      this.known = answer;
      this.draw();
    }
  }

  async drawTiles() {
    const answer = await ask("tiles", { file: this.id, drafts: folder.drafts() });
    const shown = JSON.stringify(answer.tiles);
    if (answer.failed || shown === this.shownTiles) return;
    this.shownTiles = shown;
    const cards = answer.tiles.map((tile) => h("li", {}, folder.placeLink(tile, [picture(tile.art), tile.count ? `${tile.count} × ${tile.id}` : tile.id])));
    cards.forEach((card) => card.querySelector("a")?.setAttribute("tabindex", -1));
    fill(this.tiles, h("h2", {}, counted(answer.deck, "tile")), h("ul", {}, cards), answer.more > 0 && h("p", {}, `And ${counted(answer.more, "more face")}.`));
  }

  showState() {
    const { id } = this;
    const [isMine, isDirty, kind] = [folder.isMine(id), Boolean(folder.draftOf(id)), folder.fileOf(id)?.kind];
    const hadFocus = this.bar.contains(document.activeElement);
    fill(this.bar,
      button("Files", () => this.sidebar.classList.toggle("shown"), { class: "narrow-only" }),
      h("h2", {}, folder.nameOf(id)),
      h("span", { class: "state" }, isMine ? (isDirty ? "● Not saved" : "Saved") : "Read-only"),
      isMine && button("Save", () => this.save(), { class: isDirty && "main", "aria-keyshortcuts": "Control+S" }),
      isDirty && button("Discard", () => this.discard(), { title: "Go back to the saved text. Ctrl+Z brings yours back." }),
      !isMine && kind !== "record" && button("Start from this", () => this.askForNew(), { class: "main" }),
      kind === "rulebook" && button("Play it", () => folder.announce("play", { file: id })),
      kind === "record" && button("Replay it", () => folder.announce("replay", { file: id })),
      kind !== "record" && button("Test it", () => folder.announce("test", { file: id })));
    if (hadFocus) this.bar.querySelector("button:not(.narrow-only)")?.focus();
    this.showList();
  }

  showList() {
    const opened = new Set([...this.list.querySelectorAll("details[open] summary")].map((summary) => summary.textContent));
    const focused = this.list.contains(document.activeElement) && document.activeElement.title;
    const gone = folder.drafted().filter((id) => !folder.fileOf(id)).map((id) => ({ id }));
    const entry = ({ id, title }) => h("li", {}, button(
      [folder.isMine(id) ? folder.nameOf(id) : title, folder.draftOf(id) && " ●"],
      () => this.open(id).catch((error) => notify(error.message)),
      { "aria-current": id === this.id && "true", title: id }));
    fill(this.list, folder.grouped().map(([title, members], index) => h("details",
      { open: opened.has(title) || (!this.list.children.length && index < 3) || members.some(({ id }) => id === this.id) },
      h("summary", {}, title),
      index === 0 && !members.length && h("p", { class: "hint" }, `None yet. They will be kept in ${folder.files.folder}`),
      h("ul", {}, [...members, ...(index ? [] : gone)].map(entry)))));
    [...this.list.querySelectorAll("button")].find((each) => each.title === focused)?.focus();
  }
}
