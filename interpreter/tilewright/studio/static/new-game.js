// The dialogs that start a game.

import { button, dialog, field, fill, h, prose, select, sentence } from "./dom.js";
import { draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { FIRST_FILE, lastOpened } from "./open-file.js";
import { askOrFail, askOrThrow } from "./server.js";
import { allTabs, onChangeElsewhere } from "./storage.js";
import { catalogue } from "./words.js";

const { _, pgettext } = catalogue("studio-play");

export const HUMAN = "human";
const SEATS = [
  [HUMAN, _("Person")],
  ["greedy:0.25", _("Easy bot")],
  ["greedy", _("Fair bot")],
  ["trained", _("Strong bot")],
  ["trained:100", _("Expert bot")],
  ["random", _("Random bot")],
];
// A game that was kept by an earlier version goes on with its own bot. A new game gets that level's bot of today.
const FORMER_LEVELS = { "mcts:300": "trained" };
const level = (seat) => FORMER_LEVELS[seat] ?? seat;
const TRAINING_HINT = _("Strong and expert bots first learn the rules, which can take a minute.");
const USUAL_COUNTS = [2, 3, 4, 5];
const RANDOM_DEALS = 1e6;
const LONGEST_NAME = 24;

export const botName = (seat) => (seat === HUMAN ? "" : SEATS.find(([key]) => key === level(seat))?.[1]);
const randomDeal = () => String(Math.floor(Math.random() * RANDOM_DEALS));

/** For a seat whose name is left empty. */
function usualName(seats, index) {
  const name = botName(seats[index]);
  if (!name) return _("Player {number}", { number: index + 1 });
  return seats.filter((seat) => botName(seat) === name).length > 1 ? `${name} ${index + 1}` : name;
}

/** Who takes each seat, and whether the game is on a real table, where all are people. */
class Seating {
  rows = h("div", { class: "seating" });
  hint = h("p", { class: "hint" }, TRAINING_HINT);

  /** @param {{ seats: string[], names?: string[] }} earlier */
  constructor({ seats, names = [] }, isFromTable) {
    this.chosen = seats.map(level);
    this.typed = names.map((name, index) => (name === usualName(seats, index) ? "" : name));
    this.fromTable = h("input", { type: "checkbox", checked: isFromTable, onchange: () => this.show(this.count) });
    const label = _("Enter a game from a real table: I say what is drawn");
    this.element = [this.rows, this.hint, h("label", { class: "check" }, this.fromTable, label)];
    this.show(seats.length);
  }

  get seats() {
    return Array.from({ length: this.count }, (_, index) =>
      this.fromTable.checked ? HUMAN : (this.chosen[index] ?? "greedy"),
    );
  }

  get fields() {
    const { seats } = this;
    const names = seats.map((_, index) => this.typed[index]?.trim() || usualName(seats, index));
    return { seats, names, from_table: this.fromTable.checked };
  }

  show(count) {
    this.count = count;
    fill(
      this.rows,
      this.seats.map((seat, index) => this.row(seat, index)),
    );
    this.showUsualNames();
  }

  row(seat, index) {
    const onchange = (event) => {
      this.chosen[index] = event.target.value;
      this.showUsualNames();
    };
    const oninput = (event) => {
      this.typed[index] = event.target.value;
    };
    const name = h("input", { value: this.typed[index], maxlength: LONGEST_NAME, autocomplete: "off", oninput });
    name.ariaLabel = _("Name in seat {number}", { number: index + 1 });
    const who = select(SEATS, seat, {
      "aria-label": _("Player {number}", { number: index + 1 }),
      disabled: this.fromTable.checked,
      onchange,
    });
    return [h("b", { "aria-hidden": "true" }, index + 1), name, who];
  }

  showUsualNames() {
    const { seats } = this;
    for (const [index, input] of this.rows.querySelectorAll("input").entries()) {
      input.placeholder = seats[index] === HUMAN ? pgettext("person", "Name") : usualName(seats, index);
    }
    this.hint.hidden = !seats.some((seat) => seat.startsWith("trained"));
  }
}

/** A game, and the expansions and house rules that are laid over it. */
class Stack {
  layers = h("div", { class: "layers" });
  /** The files that suit the game, once the server has said. */
  suitable = [];

  constructor([first, ...added], onChange) {
    this.added = added;
    this.onChange = onChange;
    const onchange = () => {
      this.added = [];
      this.askWhatSuits();
      this.changed();
    };
    this.first = folder.fileSelect(["rulebook"], first, { onchange });
    this.adder = h("select", { "aria-label": _("Add to the game"), onchange: () => this.add(this.adder.value) });
    this.element = [field(_("Rules"), this.first), this.layers, this.adder];
    this.show();
  }

  get rules() {
    return [this.first.value, ...this.added];
  }

  add(id) {
    if (id) this.added.push(id);
    this.changed();
  }

  remove(id) {
    this.added = this.added.filter((each) => each !== id);
    this.changed();
    this.adder.focus();
  }

  changed() {
    this.show();
    this.onChange();
  }

  async askWhatSuits() {
    const file = this.first.value;
    this.suitable = [];
    const { layers = [] } = await askOrFail("layers", { file, drafts: draftTexts() });
    if (file !== this.first.value) return;
    this.suitable = layers;
    this.show();
  }

  show() {
    const chip = (id) =>
      button([folder.labelOf(id), h("span", {}, "×")], () => this.remove(id), {
        "aria-label": _("Remove {layer}", { layer: folder.labelOf(id) }),
      });
    fill(this.layers, this.added.map(chip));
    const isOffered = ({ id }) => this.suitable.includes(id) && !this.added.includes(id);
    const option = ({ id }) => h("option", { value: id }, folder.labelOf(id));
    const group = ({ title, members }) =>
      members.some(isOffered) && h("optgroup", { label: title }, members.filter(isOffered).map(option));
    fill(
      this.adder,
      h("option", { value: "" }, _("Add an expansion or a house rule…")),
      folder.grouped(["rulebook", "tileset"]).map(group),
    );
  }
}

/** A dialog whose Start replaces the kept game, but never one that it has not warned of. */
function askToReplace(title, content, isOver, chosenGame, begin) {
  const hasMoves = () => allTabs.get("game")?.moves.length > 0;
  const effect = isOver ? _("This clears the finished game.") : _("This ends the game in progress.");
  const warning = hasMoves() && h("p", { class: "hint" }, effect, " ", _("Save that first if you want to keep it."));
  let isChangedElsewhere = false;
  const stopWatching = onChangeElsewhere("game", () => {
    isChangedElsewhere = true;
  });
  const element = dialog(title, [content, warning], {
    [_("Start")]: async () => {
      const game = await chosenGame();
      await askOrThrow("seating", { ...game, drafts: draftTexts() });
      if (isChangedElsewhere && hasMoves()) {
        isChangedElsewhere = false;
        throw new Error(_("A game is in progress in another tab. Press Start again to end it."));
      }
      if (element.open) begin(game);
    },
  });
  element.addEventListener("close", stopWatching);
}

/** `earlier` is the game that it would replace, whose rules and players are offered again. */
export function askForNewGame({ rules, fromTable, earlier, isOver }, begin) {
  const open = folder.fileOf(lastOpened())?.kind === "rulebook" && lastOpened();
  const seating = new Seating(earlier ?? { seats: [HUMAN, "greedy"] }, fromTable ?? earlier?.from_table);
  const stack = new Stack(rules ?? earlier?.rules ?? [open || FIRST_FILE], () => {
    counting = askForCounts();
  });
  const count = h("select", { onchange: () => seating.show(Number(count.value)) });
  const fault = h("p", { class: "fault", role: "status" });
  const seed = h("input", { inputmode: "numeric", pattern: "[0-9]{0,19}", value: randomDeal() });
  const deal = field(_("Deal number: the same number deals the same tiles"), seed);
  deal.classList.add("deal-choice");

  function offerCounts(numbers) {
    if (String(numbers) === String([...count.options].map((option) => option.value))) return;
    fill(
      count,
      numbers.map((number) => h("option", { selected: number === seating.count }, number)),
    );
    if (Number(count.value) !== seating.count) seating.show(Number(count.value));
  }
  async function askForCounts() {
    const asked = stack.rules;
    const answer = await askOrFail("seating", { rules: asked, drafts: draftTexts() });
    if (String(asked) !== String(stack.rules)) return;
    fill(fault, answer.failed && prose(sentence(answer.problems[0].message)));
    if (!answer.failed) offerCounts(answer.players);
  }
  async function chosenGame() {
    await counting;
    return { rules: stack.rules, moves: [], ...seating.fields, seed: seed.value || randomDeal() };
  }

  offerCounts([...new Set([...USUAL_COUNTS, seating.count])].sort());
  let counting = askForCounts();
  stack.askWhatSuits();
  const content = [stack.element, fault, field(_("Players"), count), seating.element, deal];
  askToReplace(_("New game"), content, isOver, chosenGame, begin);
}

/** `drawsSoFar` are those that the game has made. On a real table, the record's later ones would not come. */
export function askToPlayOn({ game, drawsSoFar, isOver }, begin) {
  const seating = new Seating(game, false);
  const chosenGame = () => ({ ...game, ...seating.fields, draws: seating.fromTable.checked ? drawsSoFar : game.draws });
  askToReplace(_("Play on from here"), seating.element, isOver, chosenGame, begin);
}
