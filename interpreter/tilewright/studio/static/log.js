// The log: a sentence for each move, point and discard. Pointing at one shows its place on the board.

import { button, fill, h } from "./dom.js";
import { placeLink } from "./files.js";
import { playerName, richText, signed } from "./rich-text.js";
import { picture } from "./server.js";
import { catalogue } from "./words.js";

const { _, ngettext } = catalogue("studio-play");

/** A secret of one's own, on a screen that others can see too. */
function secretButton(parts) {
  const shown = h("span");
  const toggle = button(_("Show mine"), () => {
    const isShown = shown.hasChildNodes();
    fill(shown, !isShown && richText(parts));
    toggle.textContent = isShown ? _("Show mine") : _("Hide it");
  });
  return h("span", { class: "secret" }, " ", toggle, " ", shown);
}

export function logLine(line, seats, board) {
  const { sort, parts, at, player, points } = line;
  const show = () => at?.length && board.pointAt(at);
  const hide = (event) => event.pointerType !== "touch" && board.hintAt();
  const attributes = { class: sort, "data-move": line.move, "data-points-at": at?.length > 0 };
  return h(
    "p",
    { ...attributes, onpointerenter: show, onfocusin: show, onpointerleave: hide, onfocusout: hide },
    sort === "paid" && [
      picture(seats[player].art, seats[player].name),
      h("b", { title: ngettext("{n} point", "{n} points", points) }, signed(points)),
      " ",
    ],
    h("span", {}, richText(parts, board), line.secret && secretButton(line.secret)),
    line.file && [" ", h("small", { class: "source" }, placeLink(line, _("rule")))],
  );
}

export const turnName = (turn) =>
  turn === null ? _("Final scoring") : turn ? _("Turn {turn}", { turn }) : _("Set-up");

export class Log {
  shown = [];
  element = h("ol", { class: "log", "aria-label": _("Log"), tabindex: 0 });

  constructor(board) {
    this.board = board;
    new ResizeObserver(() => this.scrollToEnd()).observe(this.element);
  }

  clear() {
    this.shown = [];
    fill(this.element);
  }

  /** Only the turns that have changed are made again. */
  show({ log, seats }) {
    const texts = log.map((turn) => JSON.stringify(turn));
    const changed = texts.findIndex((text, index) => text !== this.shown[index]);
    const kept = changed < 0 ? texts.length : changed;
    if (kept === texts.length && kept === this.shown.length) return;
    for (const entry of [...this.element.children].slice(kept)) entry.remove();
    this.element.append(...log.slice(kept).map((turn) => this.entry(turn, seats)));
    this.shown = texts;
    this.scrollToEnd();
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight;
  }

  entry({ turn, player, lines }, seats) {
    return h(
      "li",
      { style: player !== null && `--seat: ${seats[player].colour}` },
      h("h4", {}, turnName(turn), player !== null && [" · ", playerName(seats[player].name)]),
      lines.map((line) => logLine(line, seats, this.board)),
    );
  }
}
