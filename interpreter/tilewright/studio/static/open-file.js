// The file in the editor: keeping its text, its draft and the disk in step.

import { dialog, h } from "./dom.js";
import { draftOf, filesWithDrafts, forget, otherDrafts, saveDraft, setDraft, switchTo } from "./drafts.js";
import * as folder from "./files.js";
import { CONFLICT } from "./server.js";
import { allTabs, thisTab } from "./storage.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

export const FIRST_FILE = "rulebook/safari.yaml";

/** The file that this tab last had open, or else any tab. */
export const lastOpened = () => thisTab.get("open") ?? allTabs.get("open");

export class OpenFile {
  id = "";
  /** As it was last read or written. Both are null if the file is gone. */
  disk = { text: null, version: null };
  /** The error of the last Save, if it failed. */
  saveFault = null;
  wasDiscarded = false;
  queue = Promise.resolve();

  /** `onchange` is called when there may be something new to show or to check. */
  constructor(editor, onchange) {
    this.editor = editor;
    this.onchange = onchange;
    folder.on("disk", () => this.followDisk());
    folder.on("drafts", () => this.followDraft());
    folder.on("saved", (file) => this.saved(file));
  }

  get draft() {
    return draftOf(this.id);
  }

  /** The set that holds a house rule's own tiles, if that has a draft. It is saved and discarded with the rule. */
  get companions() {
    const stem = this.id.replace(/\.[^.]*$/, "");
    const isNamed = (id) => this.editor.text.includes(id.split("/").pop());
    const isCompanion = (id) => id.startsWith(stem) && /^-tiles(-\d+)?\.yaml$/.test(id.slice(stem.length));
    return filesWithDrafts().filter((id) => isCompanion(id) && draftOf(id) && isNamed(id));
  }

  get isUnsaved() {
    return Boolean(this.draft) || this.companions.length > 0;
  }

  get status() {
    if (!folder.isMine(this.id)) return _("Read-only");
    if (!this.disk.version) return _("● Not saved: the file is new, or gone from disk");
    if (!this.draft && this.isUnsaved) return _("● Not saved");
    if (!this.draft) return this.wasDiscarded ? _("Changes discarded") : _("Saved");
    return this.draft.version === this.disk.version ? _("● Not saved") : _("● Not saved, and changed on disk");
  }

  /** Reads and writes take turns, or a slow read could bring back the text from before a save. */
  inTurn(work) {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  open(id) {
    return this.inTurn(async () => {
      if (id === this.id) return;
      const hasDrafts = draftOf(id) || otherDrafts(id).length > 0;
      const disk = await folder.readFile(id).catch((error) => {
        if (!hasDrafts) throw error;
        return folder.NO_FILE;
      });
      if (!disk.version && !hasDrafts) throw new Error(_("There is no file {file}.", { file: folder.nameOf(id) }));
      if (!disk.version && !draftOf(id)) switchTo(otherDrafts(id)[0]);
      Object.assign(this, { id, disk, saveFault: null, wasDiscarded: false });
      thisTab.set("open", id);
      allTabs.set("open", id);
      this.editor.show(this.draft?.text ?? disk.text, !folder.isMine(id));
      this.onchange();
    });
  }

  /** Before the studio itself moves or deletes the file. */
  close(id) {
    return this.inTurn(() => {
      if (id === this.id) this.id = "";
    });
  }

  typed() {
    if (!this.id) return;
    const { text } = this.editor;
    const { version } = this.draft ?? this.disk;
    setDraft(this.id, text === this.disk.text ? null : { text, version });
    this.wasDiscarded = false;
    if (!this.draft) this.saveFault = null;
    this.onchange();
  }

  saved({ id, text, version }) {
    if (id !== this.id) return this.onchange();
    this.disk = { text, version };
    this.saveFault = null;
    this.typed(); // the user may have typed on meanwhile
  }

  followDraft() {
    if (!this.draft) return this.followDisk();
    this.editor.replace(this.draft.text);
    this.onchange();
  }

  /** Takes up a change made by another program, unless there is unsaved text. A deleted file's text is unsaved. */
  followDisk() {
    return this.inTurn(async () => {
      const disk = this.id && (await folder.readFile(this.id).catch(() => null));
      if (!disk) return;
      if (!this.saveFault?.status) this.saveFault = null; // the studio had stopped, and is back
      this.disk = disk;
      if (!this.draft && disk.version) this.editor.replace(disk.text);
      else if (!this.draft) setDraft(this.id, { text: this.editor.text, version: null });
      this.onchange();
    });
  }

  save() {
    return this.inTurn(async () => {
      if (!folder.isMine(this.id)) return;
      this.saveFault = null;
      this.wasDiscarded = false;
      try {
        await this.write();
      } catch (error) {
        this.saveFault = error;
      }
      this.onchange();
    });
  }

  async write() {
    const { id } = this;
    for (const companion of this.companions) await saveDraft(companion);
    if (!this.draft) {
      const { text } = await folder.readFile(id);
      if (text === this.editor.text) return;
    }
    setDraft(id, { text: this.editor.text, version: (this.draft ?? this.disk).version });
    try {
      await saveDraft(id);
    } catch (error) {
      if (error.status !== CONFLICT) throw error;
      this.disk = await folder.readFile(id);
      this.askWhichToKeep(this.disk);
    }
  }

  askWhichToKeep(disk) {
    const question = h("p", {}, _("Your text is not saved yet. Which do you want to keep?"));
    const theirs = h("details", {}, h("summary", {}, _("See what is on disk")), h("pre", {}, disk.text));
    const actions = {
      [_("Keep mine")]: () => this.inTurn(() => saveDraft(this.id, disk.version)),
      [_("Take the file on disk")]: () => this.discard(),
    };
    dialog(_("{file} has changed on disk.", { file: folder.nameOf(this.id) }), [question, theirs], actions, {
      isRisky: true,
    });
  }

  askToDiscard(done) {
    const outcome = this.disk.version
      ? _("The text goes back to what is saved on disk.")
      : _("The file is gone from disk, so nothing of it will be left.");
    const title = _("Discard your changes to {file}?", { file: folder.nameOf(this.id) });
    const discard = () => {
      for (const companion of this.companions) setDraft(companion, null);
      done();
      return this.discard();
    };
    dialog(title, h("p", {}, outcome), { [_("Discard my changes")]: discard }, { isRisky: true });
  }

  async discard() {
    await this.inTurn(async () => {
      this.disk = await folder.readFile(this.id);
      setDraft(this.id, null);
      if (this.disk.version) this.editor.replace(this.disk.text);
      this.saveFault = null;
      this.wasDiscarded = true;
      this.onchange();
    });
    if (!this.disk.version) await this.open(FIRST_FILE);
  }

  askAbout(other) {
    const hint = this.draft && h("p", { class: "hint" }, _("If you switch, the text in this tab is kept too."));
    const actions = {
      [_("Switch to it")]: () => switchTo(other),
      [_("Discard it")]: () => {
        forget(other.id, other.text);
        this.onchange();
      },
    };
    dialog(
      _("Other unsaved text of {file}", { file: folder.nameOf(this.id) }),
      [h("pre", {}, other.text), hint],
      actions,
    );
  }
}
