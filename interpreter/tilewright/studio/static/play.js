// The Play view. A game is its rules, players, seed, draws and moves; all else is asked of the server.
//
// There is one game in progress, which every tab shares. When another tab changes it, this one stands back until it is
// asked to go on, so neither a late click nor a bot here can write over newer moves.

import { Chooser } from "./chooser.js";
import { button, dialog, fill, h, prose } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { drawPicker } from "./draw-picker.js";
import * as folder from "./files.js";
import { askForNewGame, askToPlayOn, botName, HUMAN } from "./new-game.js";
import { leftIn } from "./panel.js";
import { problemList } from "./problems.js";
import { progressBar } from "./progress.js";
import { richText } from "./rich-text.js";
import { showRules } from "./rules-card.js";
import { askToSave } from "./save-game.js";
import { pointsTable } from "./seats.js";
import { ask, askOrThrow } from "./server.js";
import { allTabs, onChangeElsewhere, thisTab } from "./storage.js";
import { Table } from "./table.js";
import { catalogue } from "./words.js";

const { _, ngettext } = catalogue("studio-play");

const BOTS_PAUSE_MS = 700;
const SLOW_ANSWER_MS = 600;
const HAND_OVER_MS = 800;
// Who has the screen, when it is not one seat: whoever has just started the game, or nobody while all can see it.
const ANYONE = "anyone";
const NOBODY = "nobody";

const WORKING = _("Working out the rules…");
const WAITING = {
  title: _("Waiting"),
  stopLabel: _("Stop"),
  wording: {
    Starting: WORKING,
    Playing: WORKING,
    "Training bots": _("The bot is learning these rules. It does so once."),
  },
};

const isPerson = (seat) => seat === HUMAN;

/**
 * The game after its first `count` moves. In one from the table, `told` lists each draw that the players have told of,
 * as its bag and the number of moves before it. Only the first `drawCount` of those are kept.
 */
function cutBack(game, count, drawCount = Infinity) {
  const told = (game.told ?? []).slice(0, drawCount).filter(([, moves]) => moves <= count);
  const draws = structuredClone(game.draws);
  for (const [bag] of game.told?.slice(told.length) ?? []) draws[bag].pop();
  return { ...game, moves: game.moves.slice(0, count), draws, told };
}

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
    this.table = new Table(root, () => this.scene && this.update());
    this.tray = this.table.tray;
    this.tray.ariaLive = "polite";
    this.title = h("h2");
    const play = (move) => this.change({ ...this.game, moves: [...this.game.moves, move] });
    this.chooser = new Chooser(this.table.board, this.tray, play);
    this.undoButton = button(_("Undo"), () => this.undo(), { "aria-keyshortcuts": "U" });
    this.rulesButton = button(_("Rules"), () => showRules(this.game));
    this.saveButton = button(_("Save game"), () => askToSave(this.game), { class: "seldom" });
    const newButton = button(_("New game"), () => this.askForNew(), { class: "seldom" });
    const { bar, moreButton } = this.table;
    fill(bar, this.title, this.undoButton, this.rulesButton, moreButton, this.saveButton, newButton);
    addEventListener("keydown", (event) => this.shortcut(event));
    onChangeElsewhere("game", () => !root.hidden && this.standBackIfOvertaken());
    for (const change of ["disk", "drafts"]) {
      folder.on(change, () => !root.hidden && this.showsFault && this.update());
    }
  }

  /**
   * With a `file` or `rules` for a new game, which may be `fromTable`, or with a `game` to play on from.
   * @param {{ file?: string, rules?: string[], fromTable?: boolean, game?: object, drawsSoFar?: object }} wanted
   */
  enter({ file, rules = file && [file], fromTable, game, drawsSoFar } = {}) {
    this.takeUpKeptGame();
    if (game) askToPlayOn({ game, drawsSoFar, isOver: this.scene?.finished }, (chosen) => this.begin(chosen));
    else if (!this.game || fromTable || (rules && String(rules) !== String(this.game.rules))) {
      this.askForNew({ rules, fromTable });
    }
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
      _("No game is in progress."),
      button(_("Start a game"), () => this.askForNew(), { class: "main" }),
    );
  }

  standBackIfOvertaken() {
    if (this.isStandingBack || !this.isOvertaken) return this.isStandingBack;
    this.isStandingBack = true;
    this.screenHolder = NOBODY;
    this.clearTable();
    this.say(
      _("The game has moved on in another tab."),
      button(_("Go on here"), () => this.takeUpKeptGame(), { class: "main" }),
    );
    return true;
  }

  clearTable() {
    this.round += 1;
    this.scene = null;
    this.showsFault = false;
    this.undoButton.disabled = true;
    this.saveButton.disabled = true;
    this.rulesButton.disabled = true;
    this.root.removeAttribute("aria-busy");
    this.chooser.stop();
    this.table.clear();
    fill(this.title);
  }

  shortcut(event) {
    const isTyping = event.target.closest?.("input:not([type=checkbox]), select") || document.querySelector("dialog");
    if (this.root.hidden || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    // On a keyboard with other letters, the key in the same place does it.
    const key = (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (key === "escape" && this.table.isDrawerOpen) this.table.openDrawer(false);
    else if (key === "escape") this.chooser.back();
    else if (key === "r") this.chooser.rotate();
    else if (key === "u") this.undo();
    else if (key === "p" && this.chooser.scene?.required === false) this.chooser.play("pass");
  }

  /** @param {{ rules?: string[], fromTable?: boolean }} wanted */
  askForNew({ rules, fromTable } = {}) {
    askForNewGame({ rules, fromTable, earlier: this.game, isOver: this.scene?.finished }, (game) => this.begin(game));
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
    this.table.board.camera.isFollowing = true;
    this.table.openDrawer(false);
    this.store(game);
    this.update();
  }

  store(game) {
    this.game = game;
    allTabs.set("game", game);
  }

  change(game) {
    if (this.standBackIfOvertaken()) return;
    this.store(game);
    this.update();
  }

  tellDraw(bag, drawn) {
    const { draws = {}, told = [] } = this.game;
    this.change({
      ...this.game,
      draws: { ...draws, [bag]: [...(Object.hasOwn(draws, bag) ? draws[bag] : []), drawn] },
      told: [...told, [bag, this.scene.deciders.length]],
    });
  }

  /** Back to the last decision of a person's, or with only bots at the table, of anyone's. */
  undo() {
    if (this.undoButton.disabled) return;
    const { moves, seats, told = [] } = this.game;
    if (told.at(-1)?.[1] === moves.length) return this.change(cutBack(this.game, moves.length, told.length - 1));
    if (!moves.length) return;
    // With rules too slow to give a position, nothing is known of who made which move.
    if (!this.scene) return this.change(cutBack(this.game, moves.length - 1));
    const deciders = this.scene.deciders.slice(0, moves.length);
    const unplayed = moves.length - deciders.length;
    const lastOwn = deciders.findLastIndex((seat) => isPerson(seats[seat]) || !seats.some(isPerson));
    const target = unplayed > 0 && isPerson(seats[this.scene.next] ?? HUMAN) ? deciders.length : lastOwn;
    if (target < 0) return;
    const goBack = () => this.change(cutBack(this.game, target));
    if (unplayed <= 1) return goBack();
    const loss = ngettext(
      "The game has {n} more move, which can be played again if you change the rules back.",
      "The game has {n} more moves, which can be played again if you change the rules back.",
      unplayed,
    );
    dialog(_("Drop the rest of the game?"), h("p", {}, loss), { [_("Drop them")]: goBack }, { isRisky: true });
  }

  async update(letsBotsPlay = false) {
    this.round += 1;
    const { round } = this;
    this.chooser.stop();
    this.saveButton.disabled = false;
    this.rulesButton.disabled = false;
    for (const each of this.tray.querySelectorAll("button")) each.disabled = true;
    this.root.setAttribute("aria-busy", "true");
    const sayItIsSlow = () => round === this.round && fill(this.tray, progressBar("game", WAITING));
    const timer = setTimeout(sayItIsSlow, SLOW_ANSWER_MS);
    const details = { ...this.game, bots: letsBotsPlay, open: this.table.panel.openBags, drafts: draftTexts() };
    const scene = await ask("game", details).catch((error) => ({ error }));
    clearTimeout(timer);
    if (round !== this.round || this.standBackIfOvertaken()) return;
    this.root.removeAttribute("aria-busy");
    this.undoButton.disabled = false;
    if (scene.error) {
      this.showsFault = !scene.error.status; // the studio itself has stopped, and may come back
      return this.say(
        prose(scene.error.message),
        button(_("Try again"), () => this.update()),
      );
    }
    if (scene.failed) {
      this.clearTable();
      this.showsFault = true;
      return this.say(_("These rules cannot be played yet. The game is kept."), problemList(scene.problems));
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
    const { seats, seed, from_table: isFromTable } = this.game;
    fill(
      this.title,
      h("span", { class: "title", title: scene.title }, scene.title),
      h("small", { class: "turn" }, scene.finished ? _("Game over") : _("Turn {turn}", { turn: scene.turn })),
      scene.bags.slice(0, 1).map((bag) => h("small", { class: "to-come" }, leftIn(bag))),
      h("small", { class: "deal" }, isFromTable ? _("From the table") : _("Deal {number}", { number: seed })),
    );
    fill(
      this.table.notices,
      scene.notices.map((text) => h("p", { class: "notice" }, prose(text))),
    );
    const isPrivate = scene.is_private && seats.filter(isPerson).length > 1;
    const isVeiled = isPrivate && ![ANYONE, scene.viewer].includes(this.screenHolder);
    this.screenHolder = isPrivate && !isVeiled ? scene.viewer : NOBODY;
    this.table.show(scene, { roles: seats.map(botName), isVeiled });
    if (isVeiled) this.handOver(scene, round);
    else if (scene.problems.length) {
      this.say(_("The game has stopped. Mend the rule, or undo."), problemList(scene.problems));
    } else if (scene.awaited) this.askForDraw(scene.awaited);
    else if (scene.finished) this.showResult(scene);
    else if (isPerson(seats[scene.player])) this.chooser.start(scene);
    else {
      this.say(_("{player} is thinking…", { player: scene.seats[scene.player].name }));
      setTimeout(() => round === this.round && this.update(true), scene.made.length ? BOTS_PAUSE_MS : 0);
    }
  }

  askForDraw({ bag, question, options }) {
    this.say(
      h("b", {}, richText(question)),
      drawPicker(options, (drawn) => this.tellDraw(bag, drawn)),
    );
    if (document.activeElement === document.body) this.tray.querySelector("button").focus({ preventScroll: true });
  }

  showResult(scene) {
    const review = async () => {
      const { text } = await askOrThrow("transcript", { ...this.game, drafts: draftTexts() });
      folder.announce("replay", { text, name: _("The game that you played"), reviews: true });
    };
    const buttons = h(
      "div",
      { class: "row" },
      button(_("New game"), () => this.askForNew(), { class: "main" }),
      button(_("Review this game"), review),
    );
    fill(
      this.tray,
      h("div", { class: "result" }, h("div", {}, h("h3", {}, scene.verdict), buttons), pointsTable(scene)),
    );
  }

  handOver(scene, round) {
    const { name } = scene.seats[scene.viewer];
    const takeScreen = () => {
      this.screenHolder = scene.viewer;
      this.show(scene, round);
    };
    const ready = button(_("I am {player}", { player: name }), takeScreen, { class: "main", disabled: true });
    this.say(_("Pass the screen to {player}. The others should look away.", { player: name }), ready);
    // A press that comes sooner was meant for the turn before.
    setTimeout(() => {
      if (round !== this.round) return;
      ready.disabled = false;
      if (document.activeElement === document.body) ready.focus();
    }, HAND_OVER_MS);
  }
}
