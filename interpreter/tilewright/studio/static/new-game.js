// The dialogs that start a game.

import { dialog, field, fill, h, select } from "./dom.js";
import { draftTexts } from "./drafts.js";
import * as folder from "./files.js";
import { FIRST_FILE, lastOpened } from "./open-file.js";
import { askOrFail } from "./server.js";
import { allTabs, onChangeElsewhere } from "./storage.js";

const SEATS = [
  ["human", "A person"],
  ["greedy:0.25", "An easy bot"],
  ["greedy", "A fair bot"],
  ["trained", "A strong bot"],
  ["trained:100", "An expert bot"],
  ["random", "A random bot"],
];
// A game that was kept by an earlier version goes on with its own bot. A new game gets that level's bot of today.
const FORMER_LEVELS = { "mcts:300": "trained" };
const level = (seat) => FORMER_LEVELS[seat] ?? seat;
const TRAINING_HINT = "Strong and expert bots first learn the rules, which can take a minute.";
const USUAL_COUNTS = [2, 3, 4, 5];
const RANDOM_DEALS = 1e6;

export const seatName = (seat) => SEATS.find(([key]) => key === level(seat))?.[1];

/** A dialog whose Start replaces the kept game, but never one that it has not warned of. */
function askToReplace(title, content, isOver, start) {
  const hasMoves = () => allTabs.get("game")?.moves.length > 0;
  const effect = isOver ? "This clears the finished game." : "This ends the game in progress.";
  const warning = hasMoves() && h("p", { class: "hint" }, `${effect} Save that first if you want to keep it.`);
  let isChangedElsewhere = false;
  const stopWatching = onChangeElsewhere("game", () => {
    isChangedElsewhere = true;
  });
  const element = dialog(title, [content, warning], {
    Start: () => {
      if (isChangedElsewhere && hasMoves()) {
        isChangedElsewhere = false;
        throw new Error("A game is in progress in another tab. Press Start again to end it.");
      }
      start();
    },
  });
  element.addEventListener("close", stopWatching);
}

/** `earlier` is the game that it would replace, whose rules and seats are offered again. */
export function askForNewGame({ file, earlier, isOver }, begin) {
  const open = folder.fileOf(lastOpened())?.kind === "rulebook" && lastOpened();
  const rules = folder.fileSelect(["rulebook"], file || earlier?.rules[0] || open || FIRST_FILE, {
    onchange: askForCounts,
  });
  const count = h("select", { onchange: showSeats });
  const seats = h("div", { class: "seat-choices" });
  const seed = h("input", { inputmode: "numeric", pattern: "[0-9]{0,19}", placeholder: "any" });
  const chosen = earlier?.seats.map(level) ?? ["human", "greedy"];

  function seatField(index) {
    const onchange = (event) => {
      chosen[index] = event.target.value;
    };
    return field(`Player ${index + 1}`, select(SEATS, chosen[index] ?? "greedy", { onchange }));
  }
  function showSeats() {
    fill(
      seats,
      Array.from({ length: Number(count.value) }, (_, index) => seatField(index)),
    );
  }
  function offerCounts(numbers) {
    const wanted = Number(count.value) || chosen.length;
    fill(
      count,
      numbers.map((number) => h("option", { selected: number === wanted }, number)),
    );
    showSeats();
  }
  async function askForCounts() {
    const asked = rules.value;
    const { players } = await askOrFail("check", { file: asked, drafts: draftTexts() });
    const offered = [...count.options].map((option) => option.value);
    if (players && asked === rules.value && String(players) !== String(offered)) offerCounts(players);
  }

  offerCounts(USUAL_COUNTS);
  askForCounts();
  const deal = field("Deal number: the same number deals the same tiles", seed);
  const hint = h("p", { class: "hint" }, TRAINING_HINT);
  askToReplace("New game", [field("Rules", rules), field("Players", count), seats, hint, deal], isOver, () =>
    begin({
      rules: [rules.value],
      moves: [],
      seats: [...seats.querySelectorAll("select")].map((each) => each.value),
      seed: seed.value || String(Math.floor(Math.random() * RANDOM_DEALS)),
    }),
  );
}

export function askToPlayOn({ game, isOver }, begin) {
  const seats = game.seats.map(() => select(SEATS));
  const choices = h(
    "div",
    { class: "seat-choices" },
    seats.map((seat, index) => field(`Player ${index + 1}`, seat)),
  );
  askToReplace("Play on from here", choices, isOver, () => begin({ ...game, seats: seats.map((seat) => seat.value) }));
}
