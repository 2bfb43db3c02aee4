// The review of the game in Replay: chances of winning, luck, and the moves that cost most.

import { button, fill, h, prose, s, sentence } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { problemList } from "./problems.js";
import { progressBar } from "./progress.js";
import { playerName } from "./rich-text.js";
import { askOrFail, picture, request } from "./server.js";
import { allTabs } from "./storage.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

const REVIEWS_KEPT = 8;
const CHART = { width: 300, height: 90 };
const WAITING = {
  title: _("Reviewing"),
  stopLabel: _("Cancel"),
  wording: { Starting: _("Getting ready…"), "Training bots": _("The judge is learning these rules. It does so once.") },
};

const readDigests = async (drafts) => (await request("POST", "digests", { drafts })).digests;
const keptReviews = () => allTabs.get("reviews") ?? [];
const note = (text) => h("p", { class: "hint" }, prose(text));

export class ReviewPane {
  element = h("div", { class: "review", hidden: true });
  chances = h("div");
  /** The game on the table, as text, by which its review is kept. */
  game = null;
  review = null;

  /** @param {{ showTurn: (turn: number) => void, showMoves: (mistake: object, isBetter: boolean) => void }} replay */
  constructor(replay) {
    this.replay = replay;
  }

  /** Takes up the review that is kept for this game, if there is one. */
  async follow(source, game) {
    this.source = source;
    if (this.game === JSON.stringify(game)) return this.markIfOutOfDate();
    this.game = JSON.stringify(game);
    this.review = keptReviews().find((each) => each.game === this.game);
    this.isDrawn = false;
    this.element.hidden = !this.review;
    fill(this.element);
  }

  clear() {
    this.game = null;
    this.review = null;
    this.element.hidden = true;
  }

  open() {
    this.element.hidden = false;
    if (!this.review && !this.element.querySelector(".running")) this.run();
  }

  heading() {
    const close = () => {
      this.element.hidden = true;
    };
    return h("div", { class: "row" }, h("h3", {}, _("Review")), button(_("Back to the log"), close));
  }

  async run() {
    const { game } = this;
    const drafts = draftTexts();
    this.review = null;
    fill(this.element, this.heading(), progressBar("review", WAITING));
    const digests = await readDigests(drafts).catch(() => ({}));
    const answer = await askOrFail("review", { ...this.source, drafts });
    const review = { ...answer, game, digests };
    const others = keptReviews().filter((each) => each.game !== game);
    if (!answer.failed) allTabs.set("reviews", [review, ...others].slice(0, REVIEWS_KEPT));
    if (game !== this.game) return;
    if (answer.failed) return fill(this.element, this.heading(), problemList(answer.problems));
    this.review = review;
    this.isDrawn = false;
    if (this.seats) this.show(this.seats, this.turn);
  }

  async markIfOutOfDate() {
    const { review, warning } = this;
    const now = review && warning && (await readDigests(draftTexts()).catch(() => null));
    if (now) warning.hidden = review.read.every((id) => now[id] === review.digests[id]);
  }

  /** `turn` is the last that has been played on the board. */
  show(seats, turn) {
    this.seats = seats;
    this.turn = turn;
    if (!this.review) return;
    if (!this.isDrawn) this.draw();
    fill(this.chances, this.review.chances.length > 0 && [this.chart(), this.figures()]);
  }

  draw() {
    const { headlines, caveats, notices, chances, luck, mistakes, notes } = this.review;
    const again = button(_("Review again"), () => this.run());
    const changed = _("The rules or the record have changed since this review.");
    this.warning = h("p", { class: "notice", hidden: true }, changed, " ", again);
    const luckLine = (words, seat) =>
      h("p", {}, picture(this.seats[seat].art), playerName(this.seats[seat].name), ": ", sentence(words), ".");
    fill(
      this.element,
      this.heading(),
      this.warning,
      headlines.map((text) => h("p", { class: "headline" }, text)),
      [...notices, ...caveats].map(note),
      chances.length > 0 && [h("h4", {}, _("Chances of winning")), this.chances, note(notes.chances)],
      mistakes.length > 0 && [
        h("h4", {}, _("The moves that cost most")),
        h(
          "ol",
          {},
          mistakes.map((mistake) => this.mistake(mistake)),
        ),
        note(notes.mistakes),
      ],
      luck.length > 0 && [h("h4", {}, _("Luck of the draw")), luck.map(luckLine), note(notes.luck)],
    );
    this.isDrawn = true;
    this.markIfOutOfDate();
  }

  mistake(mistake) {
    const show = (label, isBetter) =>
      button(label, () => this.replay.showMoves(mistake, isBetter), { "data-points-at": true });
    const buttons = h("div", { class: "row" }, show(_("What was played"), false), show(_("A better move"), true));
    return h("li", {}, mistake.heading, buttons);
  }

  /** A click on it goes to that turn. */
  chart() {
    const { chances } = this.review;
    const { width, height } = CHART;
    const last = Math.max(1, chances.at(-1).turn);
    const across = (turn) => (width * Math.min(turn, last)) / last;
    const line = ({ colour }, seat) => {
      const points = chances.map(({ turn, shares }) => `${across(turn)},${height * (1 - shares[seat])}`).join(" ");
      return [s("polyline", { points, class: "edge" }), s("polyline", { points, stroke: colour })];
    };
    const onclick = (event) => {
      const box = event.currentTarget.getBoundingClientRect();
      this.replay.showTurn(Math.round((last * (event.clientX - box.left)) / box.width));
    };
    const label = _("Each player's chance of winning, turn by turn");
    return s(
      "svg",
      { class: "chart", viewBox: `0 -3 ${width} ${height + 6}`, role: "img", "aria-label": label, onclick },
      s("path", { class: "levels", d: [0, height / 2, height].map((y) => `M0 ${y}H${width}`).join("") }),
      s("text", { y: 9 }, "100%"),
      s("text", { y: height - 2 }, "0%"),
      this.seats.map(line),
      s("path", { class: "now", d: `M${across(this.turn)} 0V${height}` }),
    );
  }

  figures() {
    const { chances } = this.review;
    const { turn, figures } = chances.findLast((each) => each.turn <= this.turn) ?? chances[0];
    return h(
      "p",
      { class: "row" },
      turn ? _("After turn {turn}:", { turn }) : _("At the start:"),
      this.seats.map(({ art, name }, seat) => h("span", {}, picture(art, name), figures[seat])),
    );
  }
}
