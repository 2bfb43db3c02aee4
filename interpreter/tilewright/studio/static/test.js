// The Test view: verify, compare and the tile report.

import { button, counted, field, fill, h, prose, select, sentence } from "./dom.js";
import { draftOf, draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { FIRST_FILE, lastOpened } from "./open-file.js";
import { problemList } from "./problems.js";
import { progressBar } from "./progress.js";
import { ask, askOrFail, request } from "./server.js";

const SEARCHES = [
  ["1000000", "Thorough"],
  ["50000", "Quick"],
  ["5000000", "Very thorough"],
];
// With no name, the server takes the command's default.
const BOTS = [
  ["", "Trained on these rules"],
  ["greedy", "A quick look (greedy)"],
  ["random", "Random"],
  ["trained:100", "Trained, stronger and slow"],
];
const replayButton = (label, source) => button(label, () => folder.announce("replay", source));
const length = (game) => `${counted(game.turns, "turn")}, for ${counted(game.players, "player")}`;
const card = (title, about, ...rest) =>
  h("section", { class: "card" }, h("h3", {}, title), h("p", { class: "hint" }, about), ...rest);

const notice = (text) => h("p", { class: "notice" }, prose(text));

/** The sandbox lets nothing in the page run. */
const page = (title, html) => h("iframe", { title, sandbox: "allow-downloads", srcdoc: html });

/** A digest of each of the user's files as this tab has it, saved or not. */
const readDigests = async (drafts) => (await request("POST", "digests", { drafts })).digests;

export class TestView {
  /** The result on show: its `file`, the `digests` from when it started, and the files that it `read`. */
  result = null;

  constructor(root) {
    this.forms = h("div", { class: "sidebar forms" });
    this.heading = h("h2", { class: "subject", hidden: true });
    this.warning = h("p", { class: "banner", role: "status", hidden: true });
    this.results = h(
      "div",
      { class: "results" },
      h("p", { class: "empty" }, "Choose some rules and a test. The results are shown here."),
    );
    fill(root, this.forms, h("div", { class: "sheet" }, this.heading, this.warning, this.results));
    addEventListener("beforeunload", (event) => this.running?.isConnected && event.preventDefault());
    for (const change of ["disk", "drafts"]) folder.on(change, () => !root.hidden && this.markIfOutOfDate());
    this.settings = {
      search: select(SEARCHES),
      games: h("input", { type: "number", min: 1, max: 1000000, value: 1000, required: true }),
      players: h("input", { type: "number", min: 1, max: 8, placeholder: "usual" }),
      bots: select(BOTS),
      tileBots: select(BOTS),
      skill: h("input", { type: "checkbox" }),
    };
  }

  /** @param {{ file?: string }} wanted */
  async enter({ file } = {}) {
    const earlier = this.file?.value;
    const isTestable = (id) => (folder.fileOf(id) ? folder.fileOf(id).kind !== "record" : draftOf(id));
    const open = isTestable(lastOpened()) ? lastOpened() : FIRST_FILE;
    const onchange = () => Promise.all([this.markIfOutOfDate(), this.guessBase()]);
    this.file = folder.fileSelect(["rulebook", "tileset", ""], file ?? earlier ?? open, { onchange });
    this.base = folder.fileSelect(["rulebook"], this.base?.value ?? FIRST_FILE);
    this.showForms();
    await (this.file.value === earlier ? this.markIfOutOfDate() : onchange());
  }

  showForms() {
    const { search, games, players, bots, tileBots, skill } = this.settings;
    const verify = () => this.run("verify", "Verify", { games: Number(search.value) });
    const compare = () =>
      this.run("compare", "Compare", {
        against: this.base.value,
        games: Number(games.value),
        players: players.value ? Number(players.value) : null,
        bots: bots.value || null,
        skill: skill.checked,
      });
    const findDifference = () =>
      this.run("verify", "Find a difference", { against: this.base.value, games: Number(search.value) });
    const report = () => this.run("report", "Tile report", { bots: tileBots.value || null });
    const main = { class: "main" };
    fill(
      this.forms,
      field("Rules or tiles to test", this.file),
      card(
        "Can it break?",
        "Looks for a game that goes wrong.",
        h("div", { class: "row low" }, field("Search", search), button("Verify", verify, main)),
      ),
      card(
        "What does it change?",
        "Bots play both, on the same deals.",
        field("Against", this.base),
        h("div", { class: "row" }, field("Games", games), field("Players", players)),
        field("Bots", bots),
        h("label", { class: "check" }, skill, "Also measure the reward for skill"),
        h("div", { class: "row" }, button("Compare", compare, main), button("Find a difference", findDifference)),
      ),
      card(
        "Do the tiles fit?",
        "Counts, gaps, and how they play. Tiles with no rules are laid at random.",
        field("Played by", tileBots),
        button("Tile report", report, main),
      ),
    );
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
    const watched = result.read ?? Object.keys({ ...result.digests, ...now });
    const changed = watched.filter((id) => now[id] !== result.digests[id]).map(folder.nameOf);
    const warnings = [
      changed.length > 0 && `Out of date: ${changed.join(", ")} changed after this test began. Run it again. `,
      result.file !== this.file.value && `This result is not about ${folder.labelOf(this.file.value)}.`,
    ];
    fill(this.warning, warnings);
    this.warning.hidden = !warnings.some(Boolean);
    this.results.classList.toggle("stale", !this.warning.hidden);
  }

  showProgress(question, title) {
    this.running = progressBar(question, { title, stopLabel: "Cancel" });
    fill(this.results, this.running);
    this.running.querySelector("button").focus();
  }

  async run(question, title, details) {
    const file = this.file.value;
    const drafts = draftTexts();
    this.result = null;
    this.warning.hidden = true;
    this.results.classList.remove("stale");
    this.heading.hidden = false;
    fill(
      this.heading,
      `${title}: ${folder.labelOf(file)}`,
      details.against && `, against ${folder.labelOf(details.against)}`,
    );
    this.showProgress(question, title);
    const { running } = this;
    const digests = await readDigests(drafts).catch(() => ({}));
    const answer = await ask(question, { file, ...details, drafts }).catch((error) => ({ error }));
    if (running !== this.running) return;
    if (answer.error) return fill(this.results, h("p", { class: "empty", role: "alert" }, prose(answer.error.message)));
    if (answer.failed)
      fill(
        this.results,
        h("div", { class: "report" }, h("h2", {}, "This cannot be tested yet"), problemList(answer.problems)),
      );
    else fill(this.results, answer.notices.map(notice), SHOW[question](answer));
    this.result = { file, digests, read: answer.read };
    await this.markIfOutOfDate();
  }
}

function failureCard(failure) {
  const source = failure.game ? { text: failure.game } : failure.record && { file: failure.record };
  return h(
    "section",
    { class: "card failure" },
    h(
      "div",
      {},
      h("h3", {}, `✖ ${failure.heading}`),
      h("p", {}, prose(sentence(failure.message)), " ", folder.placeLink(failure)),
      failure.record && h("p", {}, `The record is ${folder.nameOf(failure.record)}.`),
      failure.moves && h("p", {}, `The shortest game found has ${length(failure)}.`),
      failure.moves &&
        h(
          "ol",
          { class: "turns", start: Math.max(1, failure.moves.length - 11) },
          failure.moves.slice(-12).map((turn) => h("li", {}, turn)),
        ),
      source && replayButton("Step through it", source),
    ),
    failure.picture && h("img", { src: failure.picture, alt: "The board where it stops" }),
  );
}

const SHOW = {
  verify: ({ headline, inconclusive, particulars, failures, gaps, reachable, problems }) =>
    h(
      "div",
      { class: "report" },
      h("h2", { role: "status" }, failures.length ? "✖ " : !inconclusive && "✔ ", headline),
      particulars.map((line) => h("p", {}, line)),
      failures.map(failureCard),
      problemList(problems),
      gaps.length > 0 && [
        h("h3", {}, "What no game got to"),
        h(
          "ul",
          {},
          gaps.map((gap) =>
            h(
              "li",
              {},
              folder.placeLink(gap),
              " ",
              prose(sentence(gap.message)),
              gap.message.startsWith("this") && [": ", h("code", {}, gap.text)],
            ),
          ),
        ),
      ],
      reachable.length > 0 && [
        h("h3", {}, "What can happen"),
        h(
          "ul",
          { class: "claims" },
          reachable.map((claim) =>
            h(
              "li",
              {},
              h("span", {}, `${sentence(claim.name)}: ${claim.reached ? `in ${length(claim)}` : "not reached"}`),
              claim.game && replayButton("Show me", { text: claim.game }),
            ),
          ),
        ),
      ],
    ),
  compare: ({ page: html, games }) => [
    page("The comparison", html),
    h(
      "div",
      { class: "bar" },
      h("span", {}, "Step through:"),
      games.map(({ title, game }) => replayButton(title, { text: game })),
    ),
  ],
  report: ({ page: html }) => page("The tile report", html),
};
