// The table: tiles and pieces, what has just happened there, and the marks that can be chosen on it.

import { discardPile, newsOver, newsUnder } from "./board-news.js";
import { Camera, SIZE, STEPS } from "./camera.js";
import { fill, h, parsed, s } from "./dom.js";
import { Regions } from "./regions.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

/** Controls and points are enlarged where the board is smaller than this. */
const READABLE_SCALE = 0.8;
const CONTROL_WIDTH = 40; // in pixels
const COORDINATE_MARGIN = 0.4;

const moved = ({ x, y }) => `translate(${x * SIZE} ${y * SIZE})`;
const isOnSquare = (region, { x, y }) => region.x === Math.floor(x) && region.y === Math.floor(y);

export class Board {
  laid = new Map();
  regions = new Regions();
  offered = [];
  /** The tiles, with the squares round them. */
  extent = [-1, -1, 2, 2];

  // The layers, from the bottom up.
  tiles = s("g");
  notes = s("g");
  under = s("g");
  pinned = s("g");
  hint = s("g", { class: "pointed" });
  things = s("g");
  over = s("g");
  marks = s("g");

  constructor() {
    const passive = [this.under, this.pinned, this.hint, this.things, this.over];
    for (const layer of passive) layer.setAttribute("pointer-events", "none");
    // The tiles are slow to paint, so they are a picture of their own, which is left alone while the rest changes.
    const worlds = [this.tiles, s("g", {}, this.notes, passive, this.marks)];
    this.layers = [this.tiles, this.notes, ...passive, this.marks];
    const label = _("The board. Arrow keys move it, + and - zoom, and 0 shows it all.");
    this.surface = h(
      "div",
      { class: "table", tabindex: 0, role: "group", "aria-label": label },
      worlds.map((world) => s("svg", {}, world)),
    );
    this.camera = new Camera(this.surface, worlds, () => {
      const enlarged = String(Math.max(1, READABLE_SCALE / this.camera.scale));
      for (const layer of [this.over, this.marks]) layer.style.setProperty("--enlarged", enlarged);
    });
    this.discards = h("div", { class: "discards" });
    this.element = h("div", { class: "board" }, this.surface, this.discards, this.camera.buttons);
    this.marks.addEventListener("keydown", (event) => this.stepAmongMarks(event));
    this.surface.addEventListener("pointermove", (event) => this.hover(event));
    this.surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.hintAt());
    this.surface.addEventListener("click", (event) => this.click(event));
    new ResizeObserver(() => this.camera.fit()).observe(this.element);
  }

  clear() {
    this.laid.clear();
    this.regions = new Regions();
    this.offered = [];
    this.shownThings = null;
    this.shownNews = null;
    for (const layer of [...this.layers, this.discards]) fill(layer);
  }

  show(scene, { showsGaps, showsCoordinates }) {
    this.showTiles(scene.tiles);
    this.regions = new Regions(scene.regions);
    this.hintAt();
    if (scene.things !== this.shownThings) fill(this.things, parsed(scene.things));
    this.shownThings = scene.things;
    // Made again only when it changes, or it would move again.
    const news = JSON.stringify([scene.news, scene.regions.length]);
    if (news !== this.shownNews) {
      fill(this.under, newsUnder(scene, this.regions));
      fill(this.over, newsOver(scene));
      fill(this.discards, discardPile(scene));
    }
    this.shownNews = news;

    const tiles = scene.tiles.length ? scene.tiles : [{ x: 0, y: 0 }];
    const [xs, ys] = ["x", "y"].map((axis) => [...new Set(tiles.map((tile) => tile[axis]))]);
    const margin = showsCoordinates ? 1 + COORDINATE_MARGIN : 1;
    this.extent = [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + 2, Math.max(...ys) + 2];
    const [left, top] = this.extent.map((edge) => edge + COORDINATE_MARGIN / 2);
    const coordinate = (number, x, y) => s("text", { class: "coordinate", x: x * SIZE, y: y * SIZE + 8 }, number);
    const cross = ([x, y]) =>
      s(
        "path",
        { class: "unfillable", d: `M${x * SIZE + 36} ${y * SIZE + 36}l28 28m0-28l-28 28` },
        s("title", {}, _("No tile that is left fits here")),
      );
    fill(
      this.notes,
      showsCoordinates && [xs.map((x) => coordinate(x, x + 0.5, top)), ys.map((y) => coordinate(y, left, y + 0.5))],
      showsGaps && scene.unfillable.map(cross),
    );
    this.fit();
  }

  showTiles(tiles) {
    const wanted = new Map(tiles.map((tile) => [`${tile.x},${tile.y} ${tile.art}`, tile]));
    for (const [key, { element }] of this.laid) {
      if (!wanted.has(key) && this.laid.delete(key)) element.remove();
    }
    for (const [key, tile] of wanted) {
      if (this.laid.has(key)) continue;
      const seam = s("rect", { class: "seam", width: SIZE, height: SIZE });
      const element = s("g", { transform: moved(tile) }, s("use", { href: `#${tile.art}` }), seam);
      this.tiles.append(element);
      this.laid.set(key, { ...tile, element });
    }
  }

  /** A house rule may offer squares that lie further out than those beside a tile. */
  fit() {
    const [left, top, right, bottom] = this.extent;
    const squares = this.offered.filter((mark) => mark.kind === "square");
    const xs = squares.map(({ x }) => x);
    const ys = squares.map(({ y }) => y);
    this.camera.extent = [
      Math.min(left, Math.min(...xs) - 0.5),
      Math.min(top, Math.min(...ys) - 0.5),
      Math.max(right, Math.max(...xs) + 0.5),
      Math.max(bottom, Math.max(...ys) + 0.5),
    ];
    this.camera.fit();
  }

  /** On which side of a square, as 1 or -1, there is room for controls: away from the other tiles, if that is in view. */
  sideForControls({ x }) {
    const outward = 2 * x > this.extent[0] + this.extent[2] ? 1 : -1;
    const reach = 0.5 + CONTROL_WIDTH / (SIZE * Math.min(this.camera.scale, READABLE_SCALE));
    return this.camera.isClear(x + outward * reach) ? outward : -outward;
  }

  /** A small picture of a place, highlighted. */
  thumbnail(place) {
    const region = this.regions.bySegment.get(place.segment);
    const isOnCorner = Number.isInteger(place.x) && Number.isInteger(place.y);
    const [left, top] = isOnCorner ? [place.x - 0.5, place.y - 0.5] : [region.x, region.y];
    const near = [...this.laid.values()].filter(({ x, y }) => Math.abs(x - left) < 1 && Math.abs(y - top) < 1);
    const isNear = (thing) => {
      const { e: x, f: y } = thing.transform.baseVal.consolidate().matrix;
      return Math.abs(x / SIZE - left) <= 1 && Math.abs(y / SIZE - top) <= 1;
    };
    return s(
      "svg",
      { class: "art", viewBox: `${left * SIZE} ${top * SIZE} ${SIZE} ${SIZE}`, "aria-hidden": "true" },
      near.map((tile) => s("use", { href: `#${tile.art}`, transform: moved(tile) })),
      [...this.things.children].filter(isNear).map((thing) => thing.cloneNode(true)),
      this.regions.highlight(place),
    );
  }

  /** Shows what has been chosen so far. */
  pin(...shapes) {
    fill(this.pinned, shapes);
  }

  hintAt(...shapes) {
    this.hovered = undefined;
    this.surface.classList.remove("choosing");
    fill(this.hint, shapes);
  }

  /** Highlights places that a text names. */
  pointAt(places) {
    this.hintAt(places.map((place) => this.regions.highlight(place)));
  }

  /** A feature or segment can be chosen anywhere on it, within the square of its mark. */
  markOf(region) {
    const own = this.offered.find((mark) => mark.segment === region?.segment && region);
    const isOfFeature = (mark) =>
      mark.kind === "feature" && this.regions.featureOf(mark.segment) === region.feature && isOnSquare(region, mark);
    return own ?? (region && this.offered.find(isOfFeature));
  }

  hover(event) {
    if (event.target.closest(".mark") || this.camera.pointers.size) return;
    const region = this.regions.at(this.camera.spotOf(event));
    if (region === this.hovered) return;
    const mark = this.markOf(region);
    this.hintAt(mark ? mark.preview() : region && this.regions.shade(region.segment, "faint"));
    this.surface.classList.toggle("choosing", Boolean(mark));
    this.hovered = region;
  }

  click(event) {
    // The second half of a double click was meant for the choice before.
    if (event.composedPath().includes(this.marks) || event.detail > 1) return;
    const mark = this.markOf(this.regions.at(this.camera.spotOf(event)));
    if (mark) mark.choose();
    else this.hover(event); // a finger cannot hover
  }

  /**
   * Each mark has `x` and `y` in squares, a `kind`, a `label`, a `shape` round the origin and `choose`.
   * It may have the `segment` that it is on, and a `preview`, which gives what to draw while it is pointed at.
   */
  offer(marks) {
    this.offered = marks;
    this.hintAt();
    fill(
      this.marks,
      marks.map((mark, index) => {
        const show = () => this.hintAt(mark.preview?.());
        const hide = () => this.hintAt();
        const onfocus = () => {
          if (!element.matches(":focus-visible")) return;
          show();
          this.camera.bringIntoView(mark);
        };
        const element = s(
          "g",
          {
            class: `mark ${mark.kind}`,
            role: "button",
            "data-repeats": mark.repeats,
            "data-value": mark.text,
            tabindex: index ? -1 : 0,
            "aria-label": mark.label,
            transform: moved(mark),
            onclick: mark.choose,
            onpointerenter: show,
            onpointerleave: hide,
            onblur: hide,
            onfocus,
          },
          mark.shape,
        );
        return element;
      }),
    );
    if (marks.length) this.fit();
  }

  stepAmongMarks(event) {
    const elements = [...this.marks.children];
    const mark = this.offered[elements.indexOf(event.target)];
    const step = STEPS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return mark.choose();
    const cost = (other) => {
      const dx = other.x - mark.x;
      const dy = other.y - mark.y;
      const ahead = dx * step[0] + dy * step[1];
      return ahead > 0.01 ? ahead + 2 * Math.abs(dx * step[1] + dy * step[0]) : Infinity;
    };
    const nearest = this.offered.reduce((best, other) => (cost(other) < cost(best) ? other : best), mark);
    const next = /** @type {SVGElement} */ (elements[this.offered.indexOf(nearest)]);
    event.target.setAttribute("tabindex", -1);
    next.setAttribute("tabindex", "0");
    next.focus({ preventScroll: true });
  }
}
