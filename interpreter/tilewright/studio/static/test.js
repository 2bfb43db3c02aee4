// The Test view: verify, compare and the tile report.

import { button, counted, field, fill, h, prose, select, sentence } from "./dom.js";
import * as folder from "./files.js";
import { problemList } from "./problems.js";
import { ask, cancel, request } from "./server.js";

const SEARCHES = [["1000000", "Thorough"], ["50000", "Quick"], ["5000000", "Very thorough"]];
const BOTS = [["greedy", "Fair (greedy)"], ["random", "Random"], ["mcts:100", "Strong, and slow (mcts)"]];
const replayButton = (label, source) => button(label, () => folder.announce("replay", source));
const length = (game) => `${counted(game.turns, "turn")}, for ${counted(game.players, "player")}`;
const card = (title, about, ...rest) => h("section", { class: "card" }, h("h3", {}, title), h("p", { class: "hint" }, about), ...rest);

/** The sandbox lets nothing in the page run. */
const page = (title, html) => h("iframe", { title, sandbox: "allow-downloads", srcdoc: html });

export class TestView {
  constructor(root) {
    this.forms = h("div", { class: "sidebar forms" });
    this.results = h("div", { class: "results" }, h("p", { class: "empty" }, "Choose some rules and a test. The results are shown here."));
    fill(root, this.forms, this.results);
    addEventListener("beforeunload", (event) => this.running?.isConnected && event.preventDefault());
    this.settings = {
      search: select(SEARCHES),
      games: h("input", { type: "number", min: 1, max: 1000000, value: 500, required: true }),
      players: h("input", { type: "number", min: 1, max: 8, value: 2, required: true }),
      bots: select(BOTS),
      skill: h("input", { type: "checkbox" }),
    };
  }

  async enter({ file } = {}) {
    const { search, games, players, bots, skill } = this.settings;
    const [earlier, earlierBase] = [this.file?.value, this.base?.value];
    this.file = folder.fileSelect(["rulebook", "tileset"], file ?? earlier ?? folder.kept("open"), { onchange: () => this.guessBase() });
    this.base = folder.fileSelect(["rulebook"], earlierBase ?? "rulebook/safari.yaml");
    const start = (label, question, title, details) => button(label, () => this.run(question, title, details()), { class: "main" });
    fill(this.forms, field("Rules or tiles to test", this.file),
      card("Can it break?", "Looks for a game that goes wrong.",
        h("div", { class: "row low" }, field("Search", search), start("Verify", "verify", "Verifying", () => ({ games: Number(search.value) })))),
      card("What does it change?", "Bots play both, on the same deals.",
        field("Against", this.base), h("div", { class: "row" }, field("Games", games), field("Players", players)), field("Bots", bots),
        h("label", { class: "check" }, skill, "Also measure the reward for skill"),
        h("div", { class: "row" },
          start("Compare", "compare", "Comparing", () => (
            { against: this.base.value, games: Number(games.value), players: Number(players.value), bots: bots.value, skill: skill.checked })),
          button("Find a difference", () => this.run("verify", "Looking for a difference", { against: this.base.value, games: Number(search.value) })))),
      card("Do the tiles fit?", "Counts, gaps, and how they play.", start("Tile report", "report", "Playing the tiles", () => ({}))));
    if (this.file.value !== earlier) await this.guessBase();
  }

  async guessBase() {
    const { base } = await ask("check", { file: this.file.value, drafts: folder.drafts() }).catch(() => ({}));
    if (base) this.base.value = base;
  }

  async run(question, title, details) {
    const [bar, stage] = [h("progress", { "aria-label": title }), h("p", {}, "Starting")];
    const stop = button("Cancel", () => cancel(question));
    const running = (this.running = h("div", { class: "running", role: "status" }, h("h2", {}, `${title}…`), bar, stage, stop));
    fill(this.results, running);
    stop.focus();
    const timer = setInterval(async () => {
      const { stage: doing, share } = await request("GET", "progress").catch(() => ({}));
      stage.textContent = doing ?? "";
      if (share) bar.value = share;
      else bar.removeAttribute("value");
    }, 300);
    const answer = await ask(question, { file: this.file.value, ...details, drafts: folder.drafts() }).catch((error) => ({ error }));
    clearInterval(timer);
    if (running !== this.running) return;
    if (answer.error) fill(this.results, h("p", { class: "empty", role: "alert" }, prose(answer.error.message)));
    else if (answer.failed) fill(this.results, h("div", { class: "report" }, h("h2", {}, "This cannot be tested yet"), problemList(answer.problems)));
    else fill(this.results, SHOW[question](answer));
  }
}

function failureCard(failure) {
  const source = failure.game ? { text: failure.game } : failure.record && { file: failure.record };
  return h("section", { class: "card failure" },
    h("div", {},
      h("h3", {}, `✖ ${failure.heading}`),
      h("p", {}, prose(sentence(failure.message)), " ", folder.placeLink(failure)),
      failure.record && h("p", {}, `The record is ${folder.nameOf(failure.record)}.`),
      failure.moves && h("p", {}, `The shortest game found has ${length(failure)}.`),
      failure.moves && h("ol", { class: "turns", start: Math.max(1, failure.moves.length - 11) }, failure.moves.slice(-12).map((turn) => h("li", {}, turn))),
      source && replayButton("Step through it", source)),
    failure.picture && h("img", { src: failure.picture, alt: "The board where it stops" }));
}

const SHOW = {
  verify: ({ headline, particulars, failures, gaps, reachable, problems }) => h("div", { class: "report" },
    h("h2", { role: "status" }, failures.length ? "✖ " : "✔ ", headline),
    particulars.map((line) => h("p", {}, line)), failures.map(failureCard), problemList(problems),
    gaps.length > 0 && [h("h3", {}, "What no game got to"), h("ul", {}, gaps.map((gap) =>
      h("li", {}, folder.placeLink(gap), " ", prose(sentence(gap.message)), gap.message.startsWith("this") && [": ", h("code", {}, gap.text)])))],
    reachable.length > 0 && [h("h3", {}, "What can happen"), h("ul", { class: "claims" }, reachable.map((claim) =>
      h("li", {}, h("span", {}, `${sentence(claim.name)}: ${claim.reached ? `in ${length(claim)}` : "not reached"}`),
        claim.game && replayButton("Show me", { text: claim.game }))))]),
  compare: ({ page: html, games }) => [
    page("The comparison", html),
    h("div", { class: "bar" }, h("span", {}, "Step through:"), games.map(({ title, game }) => replayButton(title, { text: game }))),
  ],
  report: ({ page: html }) => page("The tile report", html),
};
