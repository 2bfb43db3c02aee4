// The Play view. A game is its rules, seats, seed and moves; all else is asked of the server.

import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { button, dialog, field, fill, h, prose, select } from "./dom.js";
import * as folder from "./files.js";
import { askToKeep } from "./keeping.js";
import { Panel } from "./panel.js";
import { problemList } from "./problems.js";
import { ask, cancel } from "./server.js";

const SEATS = [["human", "A person"], ["greedy:0.25", "An easy bot"], ["greedy", "A fair bot"], ["mcts:300", "A strong bot"], ["random", "A random bot"]];
const [BOTS_PAUSE, SLOW] = [450, 600];
const isPerson = (seat) => seat === "human";

export class PlayView {
  round = 0;

  constructor(root) {
    this.root = root;
    this.game = folder.kept("game");
    this.board = new Board();
    this.panel = new Panel(() => this.update());
    this.title = h("h2");
    this.tray = h("div", { class: "tray", "aria-live": "polite" });
    this.chooser = new Chooser(this.board, this.tray, (move) => this.setMoves([...this.game.moves, move]));
    const bar = h("div", { class: "bar" }, this.title,
      button("Undo", () => this.undo(), { "aria-keyshortcuts": "U" }),
      button("Save game", () => this.game && askToKeep(this.game)),
      button("New game", () => this.askForNew()));
    fill(root, h("div", { class: "sheet" }, bar, this.board.element, this.tray), this.panel.element);
    addEventListener("keydown", (event) => this.shortcut(event));
  }

  enter({ file, game } = {}) {
    if (this.game) this.update();
    else fill(this.tray, h("p", { class: "prompt" }, "No game is in progress."), button("Start a game", () => this.askForNew(), { class: "main" }));
    if (game) this.askToGoOn(game);
    else if (!this.game || (file && file !== this.game.rules[0])) this.askForNew(file);
  }

  leave() {
    this.round += 1;
  }

  shortcut(event) {
    const isTyping = event.target.closest?.("input:not([type=checkbox]), select, dialog");
    if (this.root.hidden || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "escape") this.chooser.back();
    else if (key === "r") this.chooser.rotate();
    else if (key === "u") this.undo();
    else if (key === "p" && this.chooser.scene?.required === false) this.chooser.play("pass");
  }

  askForNew(file) {
    const open = folder.fileOf(folder.kept("open") ?? "")?.kind === "rulebook" && folder.kept("open");
    const rules = folder.fileSelect(["rulebook"], file || this.game?.rules[0] || open || "rulebook/safari.yaml", { onchange: () => showCounts() });
    const count = h("select", { onchange: () => showSeats() });
    const seats = h("div", { class: "seat-choices" });
    const seed = h("input", { inputmode: "numeric", pattern: "[0-9]{0,19}", placeholder: "any" });
    const chosen = [...(this.game?.seats ?? ["human", "greedy"])];
    const showSeats = () => fill(seats, Array.from({ length: count.value }, (_, index) =>
      field(`Player ${index + 1}`, select(SEATS, chosen[index] ?? "greedy", { onchange: (event) => (chosen[index] = event.target.value) }))));
    const offerCounts = (numbers) => {
      const wanted = Number(count.value) || chosen.length;
      fill(count, numbers.map((number) => h("option", { selected: number === wanted }, number)));
      showSeats();
    };
    const showCounts = async () => {
      const { players } = await ask("check", { file: rules.value, drafts: folder.drafts() }).catch(() => ({}));
      if (players && String(players) !== [...count.options].map((option) => option.value).join()) offerCounts(players);
    };
    offerCounts([2, 3, 4, 5]);
    showCounts();
    dialog("New game", [field("Rules", rules), field("Players", count), seats, field("Deal number: the same number deals the same tiles", seed), this.warning()], {
      Start: () => this.begin({
        rules: [rules.value], moves: [], seats: [...seats.querySelectorAll("select")].map((each) => each.value),
        seed: seed.value || String(Math.floor(Math.random() * 1e6)),
      }),
    });
  }

  warning() {
    const isUnderWay = this.game?.moves.length > 0 && !this.scene?.finished;
    return isUnderWay && h("p", { class: "hint" }, "This ends the game in progress. Save that first if you want to keep it.");
  }

  askToGoOn(game) {
    const seats = game.seats.map(() => select(SEATS));
    const choices = h("div", { class: "seat-choices" }, seats.map((seat, index) => field(`Player ${index + 1}`, seat)));
    dialog("Play on from here", [choices, this.warning()], { Start: () => this.begin({ ...game, seats: seats.map((seat) => seat.value) }) });
  }

  /** Who last had the screen. It is kept, so that a reload shows nobody another's hand. */
  get seenBy() {
    return folder.kept("seen by");
  }

  set seenBy(seat) {
    folder.keep("seen by", seat);
  }

  begin(game) {
    Object.assign(this, { game, seenBy: null });
    this.board.isFollowing = true;
    this.setMoves(game.moves);
  }

  setMoves(moves) {
    folder.keep("game", Object.assign(this.game, { moves }));
    this.update();
  }

  /** Back to the last decision of a person's, or with only bots at the table, of anyone's. */
  undo() {
    if (!this.game?.moves.length) return;
    const { moves, seats } = this.game;
    const deciders = this.scene?.deciders ?? [];
    const last = deciders.findLastIndex((seat) => isPerson(seats[seat]) || !seats.some(isPerson));
    const hasStopped = moves.length > deciders.length;
    const target = hasStopped && isPerson(seats[this.scene?.next] ?? "human") ? deciders.length : last;
    if (target >= 0) this.setMoves(moves.slice(0, Math.min(target, moves.length - 1)));
  }

  async update(bots = false) {
    const round = ++this.round;
    this.chooser.stop();
    if (!bots) this.tray.querySelectorAll("button").forEach((each) => (each.disabled = true));
    this.root.setAttribute("aria-busy", "true");
    const slow = setTimeout(() => round === this.round && this.say("Working out the rules…", button("Stop", () => cancel("game"))), SLOW);
    const details = { ...this.game, bots, open: this.panel.openBags, drafts: folder.drafts() };
    const scene = await ask("game", details).catch((error) => ({ failed: true, error }));
    clearTimeout(slow);
    if (round !== this.round) return;
    this.root.removeAttribute("aria-busy");
    if (scene.error) return this.say(prose(scene.error.message), button("Try again", () => this.update()));
    if (scene.failed) return this.say("These rules cannot be played yet. The game is kept.", problemList(scene.problems));
    if (scene.made.length) folder.keep("game", Object.assign(this.game, { moves: [...this.game.moves, ...scene.made] }));
    this.scene = scene;
    this.show(scene, round);
  }

  say(message, ...more) {
    fill(this.tray, h("p", { class: "prompt" }, h("span", {}, message)), ...more);
  }

  show(scene, round) {
    const { seats } = this.game;
    fill(this.title, scene.title, h("small", {}, scene.finished ? "Game over" : `Turn ${scene.turn}`));
    const isNewViewer = scene.has_secrets && scene.viewer !== null && ![null, scene.viewer].includes(this.seenBy);
    this.board.show(scene, this.panel.gaps.checked);
    this.panel.element.classList.toggle("veiled", isNewViewer);
    this.panel.show(scene, seats.map((seat) => (isPerson(seat) ? "" : SEATS.find(([key]) => key === seat)?.[1].replace(/^An? /, ""))));
    if (isNewViewer) return this.veil(scene, round);
    this.seenBy = scene.viewer;
    if (scene.problems.length) this.say("The game has stopped. Mend the rule, or undo.", problemList(scene.problems));
    else if (scene.finished) this.say(h("b", {}, result(scene)), button("New game", () => this.askForNew(), { class: "main" }));
    else if (isPerson(seats[scene.player])) this.chooser.start(scene);
    else {
      this.say(`Player ${scene.player + 1} is thinking…`);
      setTimeout(() => round === this.round && this.update(true), scene.made.length ? BOTS_PAUSE : 0);
    }
  }

  veil(scene, round) {
    const ready = button(`I am player ${scene.viewer + 1}`, () => {
      this.seenBy = scene.viewer;
      this.show(scene, round);
    }, { class: "main" });
    this.say(`Pass the screen to player ${scene.viewer + 1}. The others should look away.`, ready);
    ready.focus();
  }
}

function result({ winners }) {
  const names = winners.map((seat) => seat + 1).join(" and ");
  return winners.length > 1 ? `Players ${names} share the win.` : winners.length ? `Player ${names} wins.` : "Nobody wins.";
}
