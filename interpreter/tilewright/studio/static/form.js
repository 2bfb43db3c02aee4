// The form beside the editor. It only shows the text, and asks for changes to it: it keeps nothing of its own.

import { applyOrTell, isChanging } from "./changes.js";
import { button, fill, h } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { isMine } from "./files.js";
import { Numbers } from "./numbers.js";
import { afterPause } from "./pause.js";
import { RuleList } from "./rule-list.js";
import { askOrFail } from "./server.js";
import { Stack } from "./stack.js";
import { thisTab } from "./storage.js";
import { TileList } from "./tile-list.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const PANELS = { Numbers, Rules: RuleList, Tiles: TileList, Stack };
const TAB_NAMES = { Numbers: _("Numbers"), Rules: _("Rules"), Tiles: _("Tiles"), Stack: _("Stack"), Text: _("Text") };
const TABS_OF = { rulebook: Object.keys(PANELS), tileset: ["Tiles"] };
const TOO_SHORT = "short-table";
const TEXT = "Text";
/** Longer than the editor's, so that the search for faults has the processor while the user types. */
const PAUSE_MS = 150;
const narrow = matchMedia("(max-width: 999px)");

export class Form {
  tabs = h("div", { class: "tabs", role: "group", "aria-label": _("Parts of the form") });
  note = h("p", { class: "notice", hidden: true });
  fields = h("fieldset");
  scroller = h("div", { class: "form-panel" }, this.fields);
  element = h("div", { class: "form" }, this.tabs, this.note, this.scroller);
  file = "";
  names = [];
  panels = {};
  refresh = afterPause(() => this.ask(), PAUSE_MS);

  /** On a narrow screen, the text takes the form's place in `workspace`. */
  constructor(workspace) {
    this.workspace = workspace;
    narrow.addEventListener("change", () => this.showTabs());
  }

  open(file, kind) {
    const names = TABS_OF[kind] ?? [];
    if (file === this.file && String(names) === String(this.names)) return;
    if (file !== this.file) this.showsText = false;
    Object.assign(this, { file, names, panels: {} });
    this.tab = names.includes(thisTab.get("tab")) && file === thisTab.get("tab of") ? thisTab.get("tab") : names[0];
    this.buttons = [...names, TEXT].map((name) => button(TAB_NAMES[name], () => this.choose(name), { value: name }));
    fill(this.tabs, this.buttons);
    fill(this.fields);
    this.note.hidden = true;
    this.showTabs();
  }

  choose(name) {
    this.showsText = name === TEXT;
    if (!this.showsText && name !== this.tab) {
      this.tab = name;
      thisTab.set("tab", name);
      thisTab.set("tab of", this.file);
      fill(this.fields, this.panels[name]?.isShown && this.panels[name].element);
      this.scroller.scrollTop = 0;
      this.ask();
    }
    this.showTabs();
  }

  showText() {
    this.choose(TEXT);
  }

  showTabs() {
    const showsText = this.showsText && narrow.matches;
    for (const each of this.buttons ?? []) each.ariaPressed = String(each.value === (showsText ? TEXT : this.tab));
    this.buttons?.at(-1).toggleAttribute("hidden", !narrow.matches);
    this.element.hidden = !this.names.length;
    this.workspace.classList.toggle("text-first", showsText || !this.names.length);
  }

  /** Where the form has the remedy, a warning points there, and not to a line to type. */
  reworded(problem) {
    if (problem.code !== TOO_SHORT || !isMine(this.file) || !this.names.includes("Numbers")) return problem;
    const message = _("A list of numbers is now too short, and a game could stop there. Add to it under Numbers.");
    return { ...problem, message, file: null };
  }

  /** Told of each check of the text. A list of numbers that has become too short is pointed out on its tab. */
  checked({ summary, problems }) {
    this.isSound = Boolean(summary);
    this.fields.disabled = !this.isSound || !isMine(this.file);
    this.element.classList.toggle("stale", !this.isSound);
    this.note.hidden = this.isSound;
    fill(this.note, _("The form waits until the text has no faults."));
    const needsANumber = problems.some(({ code }) => code === TOO_SHORT);
    this.buttons.find(({ value }) => value === "Numbers")?.classList.toggle("needed", needsANumber);
    if (this.isSound) this.refresh();
  }

  async ask() {
    const { file, tab, panels } = this;
    if (!tab || !this.isSound) return;
    panels[tab] ??= new PANELS[tab]((change) => applyOrTell(file, change), file);
    const panel = panels[tab];
    const drafts = draftTexts();
    if (!panel.isShown) fill(this.fields, h("p", { class: "hint" }, _("Reading the file…")));
    await panel.prepare?.();
    const answer = await askOrFail(panel.question, { file, drafts, ...panel.details?.() });
    const isOutOfDate = isChanging() || JSON.stringify(drafts) !== JSON.stringify(draftTexts());
    if (panels !== this.panels || tab !== this.tab || isOutOfDate) return;
    if (answer.failed) {
      this.note.hidden = false;
      return fill(this.note, answer.problems[0].message);
    }
    panel.show(answer);
    panel.isShown = true;
    if (!panel.element.isConnected) fill(this.fields, panel.element);
  }
}
