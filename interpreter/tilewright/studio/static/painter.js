// The tile painter. The page keeps the strokes, and the server says what tile they make.

import { apply } from "./changes.js";
import { button, field, fill, h, prose, sentence } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { Easel } from "./easel.js";
import { askForSymbol, askForTerrain } from "./new-word.js";
import { Rows } from "./rows.js";
import { askOrThrow, picture } from "./server.js";
import { catalogue, N_ } from "./words.js";

const { _ } = catalogue("studio-design");

/** Clockwise from the top: each side's name, its quarter of the tile, and where its handle lies. */
const SIDES = [
  { name: N_("Top side: {terrain}"), outline: "M0,0 100,0 50,50Z", spot: [50, 0] },
  { name: N_("Right side: {terrain}"), outline: "M100,0 100,100 50,50Z", spot: [100, 50] },
  { name: N_("Bottom side: {terrain}"), outline: "M100,100 0,100 50,50Z", spot: [50, 100] },
  { name: N_("Left side: {terrain}"), outline: "M0,100 0,0 50,50Z", spot: [0, 50] },
];
const TOOLS = { join: _("Join"), part: _("Part"), junction: _("Junction"), erase: _("Rub out") };
const HINTS = {
  side: _("Click the sides that show it. Click one again to clear it."),
  symbol: _("Click the part of the tile that it lies on."),
  join: _("Click two parts to make them one, or a path and then what it ends at."),
  part: _("Click a part to split it, with one piece for each side."),
  junction: _("Click a path, and all its arms end where they meet."),
  erase: _("Click a part to take its symbols off."),
};
/** Which segments each tool can be used on. */
const REACH = {
  symbol: () => true,
  erase: (segment) => segment.has_symbols,
  join: ({ role }) => role !== "ground",
  part: ({ role }) => role === "area" || role === "path",
  junction: ({ role }) => role === "path",
};

export class Painter {
  strokes = [];
  /** The `tool` in hand, with the `word` of its terrain or symbol. */
  brush = null;
  /** The first of two segments to join. */
  picked = null;
  shownFaults = null;
  queue = Promise.resolve();
  easel = new Easel();
  advice = h("span", { "aria-live": "polite" });
  whole = button(_("Or the tile as a whole"), () => this.useOn(null), { class: "quiet" });
  hint = h("p", { class: "hint" }, this.advice, " ", this.whole);
  faults = h("div", { class: "tile-faults", "aria-live": "polite" });

  /** `start` is the id of the tile that is painted over. The result `replaces` it, or is a new one. */
  constructor(file, { start = "", replaces = false, count = 1 }, close) {
    this.file = file;
    this.start = start;
    this.replaces = replaces;
    this.close = close;
    this.name = h("input", { maxlength: 60, value: replaces && start, disabled: replaces });
    this.count = h("input", { type: "number", min: 0, required: true, value: replaces ? count : 1 });
    const brushes = () =>
      new Rows(
        h("div", { class: "brushes" }),
        (brush) => [brush.tool, brush.word, brush.art].join(),
        (brush) => this.brushButton(brush),
      );
    this.brushes = { terrains: brushes(), symbols: brushes(), tools: brushes() };
    this.undo = button(_("Undo stroke"), () => this.paint(() => this.strokes.slice(0, -1)), { "data-repeats": true });
    this.done = h("button", { class: "main" }, replaces ? _("Change the tile") : _("Add the tile"));
    this.heading = h("h3", { tabindex: -1 }, replaces ? _("Repaint {id}", { id: start }) : _("Paint a new tile"));
    this.element = h("div", { class: "painter" }, this.heading, this.canvas(), this.palette(), this.footer());
  }

  canvas() {
    return h("div", { class: "canvas" }, this.easel.element, this.hint, this.faults);
  }

  palette() {
    const { terrains, symbols, tools } = this.brushes;
    const take = (tool) => async (word) => {
      await this.redraw();
      this.take(this.allBrushes().find((brush) => brush.word === word && brush.tool === tool) ?? this.brush);
    };
    const newTerrain = () => askForTerrain(this.file, take("side"));
    const newSymbol = () => askForSymbol(this.file, this.answer.palette, take("symbol"));
    const group = (title, rows, extra) =>
      h("section", { "aria-label": title }, h("div", { class: "row spread" }, h("h4", {}, title), extra), rows.element);
    return h(
      "div",
      { class: "palette" },
      group(_("Terrains"), terrains, button(_("New terrain"), newTerrain, { class: "quiet" })),
      group(_("Symbols"), symbols, button(_("New symbol"), newSymbol, { class: "quiet" })),
      group(_("Tools"), tools, this.undo),
    );
  }

  footer() {
    const remove = () => this.finish({ type: "remove tile", id: this.start });
    const onsubmit = async (event) => {
      event.preventDefault();
      await this.queue;
      const { face, id } = this.answer;
      const tile = { id: this.name.value.trim() || id, count: Number(this.count.value), face };
      if (!this.replaces) await this.finish({ type: "add tile", ...tile });
      else if (this.strokes.length) await this.finish({ type: "set tile", ...tile });
      else await this.finish({ type: "set count", ...tile });
    };
    return h(
      "form",
      { class: "row low", onsubmit },
      field(_("Tile's name"), this.name),
      field(_("Copies"), this.count),
      this.done,
      button(_("Cancel"), this.close),
      this.replaces && button(_("Delete the tile"), remove),
    );
  }

  async finish(change) {
    if (this.isFinishing) return;
    this.isFinishing = true;
    await apply(this.file, change).then(this.close, (error) => this.tell(error));
    this.isFinishing = false;
  }

  tell(error) {
    this.shownFaults = null;
    fill(this.faults, h("p", { class: "fault", role: "alert" }, prose(sentence(error.message))));
  }

  focus() {
    this.heading.focus();
  }

  allBrushes() {
    const { terrains, symbols } = this.answer.palette;
    return [
      ...terrains.map(({ name, ...rest }) => ({ tool: rest.role === "site" ? "site" : "side", word: name, ...rest })),
      ...symbols.map(({ name, ...rest }) => ({ tool: "symbol", word: name, ...rest })),
      ...Object.keys(TOOLS).map((tool) => ({ tool, word: "" })),
    ];
  }

  brushButton(brush) {
    const { tool, word, art } = brush;
    const onclick = () => (tool === "site" ? this.stroke({ tool, word }) : this.take(brush));
    const label = word ? sentence(brush.label) : TOOLS[tool];
    const element = button([art && picture(art), label], onclick, { class: art ? "brush" : "tool" });
    const update = () => {
      const isInHand = tool === this.brush.tool && word === this.brush.word;
      element.ariaPressed = String(tool === "site" ? this.answer.sites.includes(word) : isInHand);
    };
    return { element, update };
  }

  take(brush) {
    this.brush = brush;
    this.picked = null;
    this.show();
  }

  stroke(stroke) {
    return this.paint(() => [...this.strokes, stroke]);
  }

  /** The strokes are kept only if the server can paint them. */
  paint(next) {
    this.queue = this.queue.then(() => this.draw(next())).catch((error) => this.tell(error));
    return this.queue;
  }

  redraw() {
    return this.paint(() => this.strokes);
  }

  async draw(strokes = this.strokes) {
    const { file, start, replaces } = this;
    this.element.ariaBusy = "true";
    const details = { file, start, replaces, strokes, drafts: draftTexts() };
    const answer = await askOrThrow("paint", details).finally(() => {
      this.element.ariaBusy = null;
    });
    if (strokes !== this.strokes) this.picked = null;
    this.strokes = strokes;
    this.answer = answer;
    this.brush ??= this.allBrushes().find(({ tool, role }) => tool === "side" && role !== "ground");
    this.brush ??= this.allBrushes()[0];
    this.show();
  }

  useOn(index) {
    const { tool, word } = this.brush;
    if (tool !== "join") return this.stroke({ tool, word, at: index === null ? [] : [index] });
    const first = this.picked;
    this.picked = first === null ? index : null;
    return first === null || first === index ? this.show() : this.stroke({ tool, at: [first, index] });
  }

  /** What the brush can be used on. Paths come last, so that they lie on top of what they cross. */
  targets() {
    const { tool, word } = this.brush;
    const { sides, segments } = this.answer;
    if (tool === "side") {
      return SIDES.map((side, index) => ({
        ...side,
        key: side.name,
        label: _(side.name, { terrain: sides[index] }),
        use: () => this.stroke({ tool, word, at: [index] }),
      }));
    }
    const order = ["ground", "area", "path", "site"];
    return segments
      .map((segment, index) => ({ ...segment, key: index, isPicked: index === this.picked }))
      .filter(REACH[tool])
      .map((segment) => ({ ...segment, label: sentence(segment.label), use: () => this.useOn(segment.key) }))
      .sort((a, b) => order.indexOf(a.role) - order.indexOf(b.role));
  }

  /** Only when they change, or a click on one of their buttons could be lost. */
  showFaults() {
    const { faults, doubts, unbridged, segments, face } = this.answer;
    const shown = JSON.stringify([face, faults, doubts]);
    if (shown === this.shownFaults) return;
    this.shownFaults = shown;
    const makeBridge = (index) => this.stroke({ tool: "bridge", at: [index] }).then(() => this.focus());
    const bridge = (index) => button(_("Bridge: {part}", { part: segments[index].label }), () => makeBridge(index));
    fill(
      this.faults,
      faults.map((fault) => h("p", { class: "fault" }, "✖ ", prose(sentence(fault)))),
      unbridged.length > 0 && h("div", { class: "row" }, unbridged.map(bridge)),
      (this.replaces || this.strokes.length > 0) && doubts.map((doubt) => h("p", { class: "doubt" }, "▲ ", doubt)),
    );
  }

  show() {
    const { faults, unbridged, segments, id, has_marks: hasMarks } = this.answer;
    const { tool } = this.brush;
    const all = this.allBrushes();
    this.brushes.terrains.show(all.filter((brush) => brush.role));
    this.brushes.symbols.show(all.filter((brush) => brush.tool === "symbol"));
    this.brushes.tools.show(all.filter((brush) => brush.tool in TOOLS));
    this.easel.show(
      this.answer.picture,
      unbridged.map((index) => segments[index]),
      this.targets(),
    );
    const isForTheWhole = tool === "symbol" || (tool === "erase" && hasMarks);
    this.whole.hidden = !isForTheWhole;
    fill(this.advice, HINTS[tool]);
    this.showFaults();
    this.name.placeholder = id;
    this.done.disabled = faults.length > 0;
    this.undo.ariaDisabled = String(!this.strokes.length);
  }
}
