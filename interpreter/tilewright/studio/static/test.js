// The Test view: its forms, running a test, and which result is on show.

import { settled } from "./changes.js";
import { button, field, fill, h, notify, prose, select } from "./dom.js";
import { draftOf, draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { FIRST_FILE, lastOpened } from "./open-file.js";
import { progressBar } from "./progress.js";
import { keepResult, keptResults } from "./result-store.js";
import { shownResult } from "./results.js";
import { ask, askOrFail, request } from "./server.js";
import { thisTab } from "./storage.js";
import { catalogue, locale } from "./words.js";

const { _, pgettext } = catalogue("studio-design");

const SEARCHES = [
  ["1000000", _("Thorough")],
  ["50000", _("Quick")],
  ["5000000", _("Very thorough")],
];
// With no name, the server takes the command's default.
const BOTS = [
  ["", _("Trained on these rules")],
  ["greedy", _("A quick look (greedy)")],
  ["random", _("Random")],
  ["trained:100", _("Trained, stronger and slow")],
];
/** A file of no known kind may be one with a fault. */
const TESTABLE = ["rulebook", "tileset", ""];
const MOST_SWEPT = 9;
const WHEN = new Intl.DateTimeFormat(locale.startsWith("en") ? undefined : locale, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "numeric",
});

const card = (title, about, ...rest) =>
  h("section", { class: "card" }, h("h3", {}, title), h("p", { class: "hint" }, about), ...rest);
const numberOf = (input) => (input.value ? Number(input.value) : null);

/** Both ends, and whole numbers evenly between them. */
function valuesBetween(from, to) {
  const steps = Math.min(MOST_SWEPT - 1, Math.abs(to - from));
  return Array.from({ length: steps + 1 }, (_item, index) => Math.round(from + ((to - from) * index) / (steps || 1)));
}

/** A digest of each of the user's files as this tab has it, saved or not. */
const readDigests = async (drafts) => (await request("POST", "digests", { drafts })).digests;

export class TestView {
  /** The result on show: its `question`, `title`, `file`, `time` and `answer`, and the `digests` from its start. */
  result = null;
  kept = [];

  constructor(root) {
    this.forms = h("div", { class: "sidebar forms" });
    this.heading = h("h2", { class: "subject" });
    this.earlier = h("span");
    this.top = h("div", { class: "bar", hidden: true }, this.heading, this.earlier);
    this.warning = h("p", { class: "banner", role: "status", hidden: true });
    this.results = h(
      "div",
      { class: "results", tabindex: -1 },
      h("p", { class: "empty" }, _("Choose some rules and a test. The results are shown here.")),
    );
    fill(root, this.forms, h("div", { class: "sheet" }, this.top, this.warning, this.results));
    addEventListener("beforeunload", (event) => this.running?.isConnected && event.preventDefault());
    for (const change of ["disk", "drafts"]) folder.on(change, () => !root.hidden && this.markIfOutOfDate());
    this.settings = {
      search: select(SEARCHES),
      games: h("input", { type: "number", min: 1, max: 1000000, placeholder: _("usual") }),
      players: h("input", { type: "number", min: 1, max: 8, placeholder: _("usual") }),
      bots: select(BOTS),
      tileBots: select(BOTS),
      skill: h("input", { type: "checkbox" }),
      swept: h("select", { onchange: () => this.suggestRange() }),
      from: h("input", { type: "number", required: true }),
      to: h("input", { type: "number", required: true }),
    };
  }

  /** @param {{ file?: string }} wanted */
  async enter({ file } = {}) {
    const earlier = this.file?.value;
    const isTestable = (id) => (folder.fileOf(id) ? TESTABLE.includes(folder.fileOf(id).kind) : draftOf(id));
    const tested = thisTab.get("tested");
    const open = [tested?.open === lastOpened() && tested.file, lastOpened()].find(isTestable) ?? FIRST_FILE;
    const onchange = () => Promise.all([this.markIfOutOfDate(), this.guessBase(), this.listNumbers()]);
    this.file = folder.fileSelect(TESTABLE, file ?? earlier ?? open, { onchange });
    this.base = folder.fileSelect(["rulebook"], this.base?.value ?? FIRST_FILE);
    this.showForms();
    await settled();
    this.kept = await keptResults().catch(() => this.kept);
    if (!this.running && !this.result && this.kept.length) {
      this.show(this.kept.find((result) => result.file === this.file.value) ?? this.kept[0]);
    }
    await (this.file.value === earlier ? Promise.all([this.markIfOutOfDate(), this.listNumbers()]) : onchange());
  }

  showForms() {
    const { search, games, players, bots, tileBots, skill, swept, from, to } = this.settings;
    const play = () => ({ games: numberOf(games), players: numberOf(players), bots: bots.value || null });
    const verify = () => this.run("verify", pgettext("heading", "Verify"), { games: Number(search.value) });
    const compare = () =>
      this.run("compare", pgettext("heading", "Compare"), {
        against: this.base.value,
        skill: skill.checked,
        ...play(),
      });
    const findDifference = () =>
      this.run("verify", pgettext("heading", "Find a difference"), {
        against: this.base.value,
        games: Number(search.value),
      });
    const balance = () => this.run("balance", pgettext("heading", "Balance"), play());
    const sweep = () => {
      if (!swept.value) return notify(_("These rules have no number to try."));
      if (!from.reportValidity() || !to.reportValidity()) return;
      const values = valuesBetween(numberOf(from), numberOf(to));
      return this.run("sweep", _("Sweep of “{number}”", { number: swept.selectedOptions[0].text }), {
        parameter: swept.value,
        values,
        ...play(),
      });
    };
    const report = () => this.run("report", _("Tile report"), { bots: tileBots.value || null });
    const main = { class: "main" };
    const row = (...content) => h("div", { class: "row low" }, content);
    fill(
      this.forms,
      field(_("Rules or tiles to test"), this.file),
      field(_("Bots"), bots),
      row(field(pgettext("how many", "Games"), games), field(_("Players"), players)),
      card(
        _("Is it fair?"),
        _("Looks for an unfair seat, an action that is useless or too good, and tiles that decide the game."),
        button(_("Balance"), balance, main),
      ),
      card(
        _("What does it change?"),
        _("Bots play both, on the same deals."),
        field(_("Against"), this.base),
        h("label", { class: "check" }, skill, _("Also measure the reward for skill")),
        row(button(_("Compare"), compare, main), button(_("Find a difference"), findDifference)),
      ),
      card(
        _("Which number is best?"),
        _("Bots play it with several values of one number."),
        field(_("Number"), swept),
        row(field(_("From"), from), field(_("To"), to), button(_("Sweep"), sweep, main)),
      ),
      card(
        _("Can it break?"),
        _("Looks for a game that goes wrong."),
        row(field(_("Search"), search), button(_("Verify"), verify, main)),
      ),
      card(
        _("Do the tiles fit?"),
        _("Counts, gaps, and how they play. Tiles with no rules are laid at random."),
        field(_("Played by"), tileBots),
        button(_("Tile report"), report, main),
      ),
    );
  }

  /** The file's own numbers come first. */
  async listNumbers() {
    const { swept } = this.settings;
    const file = this.file.value;
    const { numbers = [] } = await askOrFail("form", { file, drafts: draftTexts() });
    if (file !== this.file.value) return;
    const chosen = this.numbersOf === file && swept.value;
    const isOwn = (number) => Number(number.place.file === file);
    this.numbers = numbers.filter(({ control }) => control === "number").sort((a, b) => isOwn(b) - isOwn(a));
    this.numbersOf = file;
    fill(
      swept,
      this.numbers.map(({ name, title }) => h("option", { value: name, selected: name === chosen }, title)),
    );
    if (swept.value !== chosen) this.suggestRange();
  }

  suggestRange() {
    const { swept, from, to } = this.settings;
    const value = this.numbers.find(({ name }) => name === swept.value)?.value ?? 2;
    from.value = String(value < 0 ? value - 2 : Math.max(0, value - 2));
    to.value = String(value + 2);
  }

  async guessBase() {
    const file = this.file.value;
    const before = this.base.value;
    const { base } = await askOrFail("check", { file, drafts: draftTexts() });
    const isUntouched = file === this.file.value && before === this.base.value;
    if (base && isUntouched) this.base.value = base;
  }

  async markIfOutOfDate() {
    const { result } = this;
    const now = result && (await readDigests(draftTexts()).catch(() => null));
    if (!now || result !== this.result) return;
    // A test that failed may have lacked a file, so any file can matter to it.
    const watched = result.answer.read ?? Object.keys({ ...result.digests, ...now });
    const changed = watched.filter((id) => now[id] !== result.digests[id]).map(folder.nameOf);
    const warnings = [
      changed.length > 0 && [
        _("Out of date: {files} changed after this test began. Run it again.", { files: changed.join(", ") }),
        " ",
      ],
      result.file !== this.file.value &&
        _("This result is not about {file}.", { file: folder.labelOf(this.file.value) }),
    ];
    fill(this.warning, warnings);
    this.warning.hidden = !warnings.some(Boolean);
    this.results.classList.toggle("stale", !this.warning.hidden);
  }

  showProgress(question, title) {
    this.running = progressBar(question, { title, stopLabel: _("Cancel") });
    fill(this.results, this.running);
    this.running.querySelector("button").focus({ preventScroll: true });
    this.top.scrollIntoView();
  }

  showHeading(title) {
    const choose = (event) => {
      this.show(this.kept[event.target.value]);
      this.earlier.querySelector("select").focus();
      return this.markIfOutOfDate();
    };
    const choices = this.kept.map((each, index) => [String(index), `${WHEN.format(each.time)} · ${each.title}`]);
    const shown = this.kept.findIndex(({ time }) => time === this.result?.time);
    const earlier = select(choices, shown, { "aria-label": _("Earlier results"), onchange: choose });
    this.top.hidden = false;
    fill(this.heading, title);
    fill(this.earlier, shown >= 0 && choices.length > 1 && earlier);
  }

  show(result) {
    this.result = result;
    this.showHeading(result.title);
    fill(this.results, shownResult(result));
  }

  async run(question, name, details) {
    const file = this.file.value;
    thisTab.set("tested", { file, open: lastOpened() });
    const named = { test: name, file: folder.labelOf(file) };
    const title = details.against
      ? _("{test}: {file}, against {base}", { ...named, base: folder.labelOf(details.against) })
      : _("{test}: {file}", named);
    this.result = null;
    this.warning.hidden = true;
    this.results.classList.remove("stale");
    this.showHeading(title);
    this.showProgress(question, name);
    const { running } = this;
    await settled();
    const drafts = draftTexts();
    const digests = await readDigests(drafts).catch(() => ({}));
    const answer = await ask(question, { file, ...details, drafts }).catch((error) => ({ error }));
    if (running !== this.running) return;
    const hadFocus = running.contains(document.activeElement);
    const result = { question, title, file, digests, answer, time: Date.now() };
    if (!answer.error && !answer.failed) {
      await keepResult(result).catch(() => notify(_("The browser cannot keep this result over a reload.")));
      this.kept = await keptResults().catch(() => []);
    }
    if (running !== this.running) return;
    if (answer.error) fill(this.results, h("p", { class: "empty", role: "alert" }, prose(answer.error.message)));
    else this.show(result);
    if (hadFocus) this.results.focus({ preventScroll: true });
    await this.markIfOutOfDate();
  }
}
