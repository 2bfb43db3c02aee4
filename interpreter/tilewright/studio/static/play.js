// The Play view. A game is its rules, seats, seed and moves; all else is asked of the server.
//
// There is one game in progress, which every tab shares. When another tab changes it, this one stands back until it is
// asked to go on, so neither a late click nor a bot here can write over newer moves.

import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { button, counted, dialog, fill, h, prose } from "./dom.js";
import { draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { askForNewGame, askToPlayOn, seatName } from "./new-game.js";
import { Panel } from "./panel.js";
import { problemList } from "./problems.js";
import { progressBar } from "./progress.js";
import { askToSave } from "./save-game.js";
import { ask } from "./server.js";
import { allTabs, onChangeElsewhere, thisTab } from "./storage.js";

const BOTS_PAUSE_MS = 450;
const SLOW_ANSWER_MS = 600;
const HAND_OVER_MS = 800;
// Who has the screen, when it is not one seat: whoever has just started the game, or nobody during a hand-over.
const ANYONE = "anyone";
const NOBODY = "nobody";

const WORKING = "Working out the rules…";
const WAITING = {
  title: "Waiting",
  stopLabel: "Stop",
  wording: {
    Starting: WORKING,
    Playing: WORKING,
    "Training bots": "The bot is learning these rules. It does so once.",
  },
};

const isPerson = (seat) => seat === "human";
const botName = (seat) => (isPerson(seat) ? "" : seatName(seat)?.replace(/^An? /, ""));

export class PlayView {
  /** Counts requests, so that the answer to an earlier one is dropped. */
  round = 0;
  game = null;
  /** The latest position that the server gave for this game, while it is on the table. */
  scene = null;
  /** Whether a fault is shown, which a change to a file may mend. */
  showsFault = false;
  isStandingBack = false;

  constructor(root) {
    this.root = root;
    this.board = new Board();
    this.panel = new Panel(() => this.scene && this.update());
    this.title = h("h2");
    this.notices = h("div", { role: "status" });
    this.tray = h("div", { class: "tray", "aria-live": "polite" });
    this.chooser = new Chooser(this.board, this.tray, (move) => this.setMoves([...this.game.moves, move]));
    this.undoButton = button("Undo", () => this.undo(), { "aria-keyshortcuts": "U" });
    this.saveButton = button("Save game", () => askToSave(this.game));
    const bar = h(
      "div",
      { class: "bar" },
      this.title,
      this.undoButton,
      this.saveButton,
      button("New game", () => this.askForNew()),
    );
    fill(root, h("div", { class: "sheet" }, bar, this.notices, this.board.element, this.tray), this.panel.element);
    addEventListener("keydown", (event) => this.shortcut(event));
    onChangeElsewhere("game", () => !root.hidden && this.standBackIfOvertaken());
    for (const change of ["disk", "drafts"]) {
      folder.on(change, () => !root.hidden && this.showsFault && this.update());
    }
  }

  /** @param {{ file?: string, game?: object }} wanted rules for a new game, or a game to play on from */
  enter({ file, game } = {}) {
    this.takeUpKeptGame();
    if (game) askToPlayOn({ game, isOver: this.scene?.finished }, (chosen) => this.begin(chosen));
    else if (!this.game || (file && file !== this.game.rules[0])) this.askForNew(file);
  }

  leave() {
    this.round += 1;
  }

  get isOvertaken() {
    return JSON.stringify(allTabs.get("game")) !== JSON.stringify(this.game);
  }

  takeUpKeptGame() {
    if (this.isOvertaken) {
      this.clearTable();
      this.game = allTabs.get("game");
    }
    this.isStandingBack = false;
    if (this.game) return this.update();
    this.clearTable();
    this.say(
      "No game is in progress.",
      button("Start a game", () => this.askForNew(), { class: "main" }),
    );
  }

  standBackIfOvertaken() {
    if (this.isStandingBack || !this.isOvertaken) return this.isStandingBack;
    this.isStandingBack = true;
    this.screenHolder = NOBODY;
    this.clearTable();
    this.say(
      "The game has moved on in another tab.",
      button("Go on here", () => this.takeUpKeptGame(), { class: "main" }),
    );
    return true;
  }

  clearTable() {
    this.round += 1;
    this.scene = null;
    this.showsFault = false;
    this.undoButton.disabled = true;
    this.saveButton.disabled = true;
    this.root.removeAttribute("aria-busy");
    this.chooser.stop();
    this.board.clear();
    this.panel.clear();
    fill(this.title);
    fill(this.notices);
  }

  shortcut(event) {
    const isTyping = event.target.closest?.("input:not([type=checkbox]), select") || document.querySelector("dialog");
    if (this.root.hidden || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "escape") this.chooser.back();
    else if (key === "r") this.chooser.rotate();
    else if (key === "u") this.undo();
    else if (key === "p" && this.chooser.scene?.required === false) this.chooser.play("pass");
  }

  askForNew(file) {
    askForNewGame({ file, earlier: this.game, isOver: this.scene?.finished }, (game) => this.begin(game));
  }

  /** It is kept for this tab alone, so that neither a reload nor a new tab shows anyone another's hand. */
  get screenHolder() {
    return thisTab.get("screen holder");
  }

  set screenHolder(seat) {
    thisTab.set("screen holder", seat);
  }

  begin(game) {
    this.clearTable();
    this.isStandingBack = false;
    this.screenHolder = ANYONE;
    this.board.isFollowing = true;
    this.store(game);
    this.update();
  }

  store(game) {
    this.game = game;
    allTabs.set("game", game);
  }

  setMoves(moves) {
    if (this.standBackIfOvertaken()) return;
    this.store({ ...this.game, moves });
    this.update();
  }

  /** Back to the last decision of a person's, or with only bots at the table, of anyone's. */
  undo() {
    if (this.undoButton.disabled || !this.game.moves.length) return;
    const { moves, seats } = this.game;
    // With rules too slow to give a position, nothing is known of who made which move.
    if (!this.scene) return this.setMoves(moves.slice(0, -1));
    const deciders = this.scene.deciders.slice(0, moves.length);
    const unplayed = moves.length - deciders.length;
    const lastOwn = deciders.findLastIndex((seat) => isPerson(seats[seat]) || !seats.some(isPerson));
    const target = unplayed > 0 && isPerson(seats[this.scene.next] ?? "human") ? deciders.length : lastOwn;
    if (target < 0) return;
    const goBack = () => this.setMoves(moves.slice(0, target));
    if (unplayed <= 1) return goBack();
    const loss = `The game has ${counted(unplayed, "more move")}, which can be played again if you change the rules back.`;
    dialog("Drop the rest of the game?", h("p", {}, loss), { "Drop them": goBack }, { isRisky: true });
  }

  async update(letsBotsPlay = false) {
    this.round += 1;
    const { round } = this;
    this.chooser.stop();
    this.saveButton.disabled = false;
    for (const each of this.tray.querySelectorAll("button")) each.disabled = true;
    this.root.setAttribute("aria-busy", "true");
    const sayItIsSlow = () => round === this.round && fill(this.tray, progressBar("game", WAITING));
    const timer = setTimeout(sayItIsSlow, SLOW_ANSWER_MS);
    const details = { ...this.game, bots: letsBotsPlay, open: this.panel.openBags, drafts: draftTexts() };
    const scene = await ask("game", details).catch((error) => ({ error }));
    clearTimeout(timer);
    if (round !== this.round || this.standBackIfOvertaken()) return;
    this.root.removeAttribute("aria-busy");
    this.undoButton.disabled = false;
    if (scene.error) {
      this.showsFault = !scene.error.status; // the studio itself has stopped, and may come back
      return this.say(
        prose(scene.error.message),
        button("Try again", () => this.update()),
      );
    }
    if (scene.failed) {
      this.clearTable();
      this.showsFault = true;
      return this.say("These rules cannot be played yet. The game is kept.", problemList(scene.problems));
    }
    if (scene.made.length) {
      this.store({ ...this.game, moves: [...this.game.moves, ...scene.made], chances: scene.chances });
    }
    this.scene = scene;
    this.showsFault = scene.problems.length > 0;
    this.show(scene, round);
  }

  say(message, ...more) {
    fill(this.tray, h("p", { class: "prompt" }, h("span", {}, message)), ...more);
  }

  show(scene, round) {
    const { seats } = this.game;
    fill(this.title, scene.title, h("small", {}, scene.finished ? "Game over" : `Turn ${scene.turn}`));
    fill(
      this.notices,
      scene.notices.map((text) => h("p", { class: "notice" }, prose(text))),
    );
    this.board.show(scene, this.panel.gaps.checked);
    const hidesSomething = scene.has_secrets && scene.viewer !== null && seats.filter(isPerson).length > 1;
    if (hidesSomething && ![ANYONE, scene.viewer].includes(this.screenHolder)) return this.handOver(scene, round);
    this.screenHolder = scene.viewer;
    this.panel.show(scene, seats.map(botName));
    if (scene.problems.length) this.say("The game has stopped. Mend the rule, or undo.", problemList(scene.problems));
    else if (scene.finished)
      this.say(
        h("b", {}, result(scene)),
        button("New game", () => this.askForNew(), { class: "main" }),
      );
    else if (isPerson(seats[scene.player])) this.chooser.start(scene);
    else {
      this.say(`Player ${scene.player + 1} is thinking…`);
      setTimeout(() => round === this.round && this.update(true), scene.made.length ? BOTS_PAUSE_MS : 0);
    }
  }

  handOver(scene, round) {
    this.screenHolder = NOBODY;
    this.panel.clear();
    const takeScreen = () => {
      this.screenHolder = scene.viewer;
      this.show(scene, round);
    };
    const ready = button(`I am player ${scene.viewer + 1}`, takeScreen, { class: "main", disabled: true });
    this.say(`Pass the screen to player ${scene.viewer + 1}. The others should look away.`, ready);
    // A press that comes sooner was meant for the turn before.
    setTimeout(() => {
      if (round !== this.round) return;
      ready.disabled = false;
      if (document.activeElement === document.body) ready.focus();
    }, HAND_OVER_MS);
  }
}

function result({ winners }) {
  const names = winners.map((seat) => seat + 1).join(" and ");
  if (winners.length > 1) return `Players ${names} share the win.`;
  return winners.length ? `Player ${names} wins.` : "Nobody wins.";
}
