// The table: tiles and pieces, which can be panned and zoomed, and the marks that can be chosen on it.

import { button, fill, h, parsed, s } from "./dom.js";

export const SIZE = 100;
const SMALLEST = 0.04;
const LARGEST = 4;
const LARGEST_FITTED = 1.3;
const DRAG = 6;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  laid = new Map();
  pointers = new Map();
  camera = { x: 0, y: 0, scale: 1 };
  isFollowing = true;
  extent = [0, 0, 1, 1];

  // The layers, from the bottom up.
  tiles = s("g");
  notes = s("g");
  things = s("g");
  pinned = s("g");
  hint = s("g");
  marks = s("g");

  constructor() {
    this.marks.addEventListener("keydown", (event) => this.stepAmongMarks(event));
    this.world = s("g", {}, this.tiles, this.notes, this.things, this.pinned, this.hint, this.marks);
    for (const layer of [this.things, this.pinned, this.hint]) layer.setAttribute("pointer-events", "none");
    this.svg = s(
      "svg",
      {
        class: "table",
        tabindex: 0,
        role: "group",
        "aria-label": "The board. Arrow keys move it, + and - zoom, and 0 shows it all.",
      },
      this.world,
    );
    const zooms = h(
      "div",
      { class: "zooms", "data-repeats": true },
      button("+", () => this.zoom(1.3), { "aria-label": "Zoom in" }),
      button("−", () => this.zoom(1 / 1.3), { "aria-label": "Zoom out" }),
      button("Fit", () => this.fit(true), { title: "Show the whole board" }),
    );
    this.element = h("div", { class: "board" }, this.svg, zooms);
    this.svg.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event);
      },
      { passive: false },
    );
    this.svg.addEventListener("keydown", (event) => this.steer(event));
    this.svg.addEventListener("pointerdown", (event) => this.press(event));
    this.svg.addEventListener("click", (event) => this.hasDragged && event.stopPropagation(), true);
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    new ResizeObserver(() => this.fit()).observe(this.element);
  }

  clear() {
    this.laid.clear();
    this.shownThings = null;
    for (const layer of this.world.children) fill(layer);
  }

  show(scene, showsUnfillable) {
    const wanted = new Map(scene.tiles.map((tile) => [`${tile.x},${tile.y} ${tile.art}`, tile]));
    for (const [key, element] of this.laid) {
      if (!wanted.has(key) && this.laid.delete(key)) element.remove();
    }
    for (const [key, { x, y, art, id }] of wanted) {
      if (this.laid.has(key)) continue;
      const seam = s("rect", { class: "seam", width: SIZE, height: SIZE }, s("title", {}, `${id} on ${x},${y}`));
      this.laid.set(
        key,
        this.tiles.appendChild(
          s("g", { transform: `translate(${x * SIZE} ${y * SIZE})` }, s("use", { href: `#${art}` }), seam),
        ),
      );
    }
    const [xs, ys] = ["x", "y"].map((axis) => [...new Set(scene.tiles.map((tile) => tile[axis]))]);
    const left = Math.min(...xs) - 1.2;
    const top = Math.min(...ys) - 1.2;
    const coordinate = (number, x, y) =>
      s("text", { class: "coordinate", x: x * SIZE, y: y * SIZE + 8, "aria-hidden": "true" }, number);
    const newest = scene.log.length > 0 && scene.tiles.at(-1);
    fill(
      this.notes,
      xs.map((x) => coordinate(x, x + 0.5, top)),
      ys.map((y) => coordinate(y, left, y + 0.5)),
      newest && s("rect", { class: "newest", x: newest.x * SIZE, y: newest.y * SIZE, width: SIZE, height: SIZE }),
      showsUnfillable &&
        scene.unfillable.map(([x, y]) =>
          s(
            "path",
            { class: "unfillable", d: `M${x * SIZE + 32} ${y * SIZE + 32}l36 36m0-36l-36 36` },
            s("title", {}, `No tile that is left fits ${x},${y}`),
          ),
        ),
    );
    if (scene.things !== this.shownThings) fill(this.things, parsed(scene.things));
    this.shownThings = scene.things;
    if (xs.length) this.extent = [left - 0.25, top - 0.2, Math.max(...xs) + 2.2, Math.max(...ys) + 2.2];
    this.fit();
  }

  /** Shows what has been chosen so far. */
  pin(marks) {
    fill(
      this.pinned,
      marks.map(({ x, y, shape }) =>
        s("g", { class: "pinned", transform: `translate(${x * SIZE} ${y * SIZE})` }, shape),
      ),
    );
  }

  hintAt(preview) {
    fill(this.hint, preview?.());
  }

  /** Each mark has `x` and `y` in squares, a `label`, a `shape` round the origin, `choose`, and perhaps a `preview`. */
  offer(marks) {
    this.hintAt();
    fill(
      this.marks,
      marks.map(({ x, y, label, shape, choose, preview, kind, repeats }, index) => {
        const show = () => this.hintAt(preview);
        const hide = () => this.hintAt();
        const mark = s(
          "g",
          {
            class: `mark ${kind}`,
            role: "button",
            "data-repeats": repeats,
            tabindex: index ? -1 : 0,
            "aria-label": label,
            transform: `translate(${x * SIZE} ${y * SIZE})`,
            onclick: choose,
            onpointerenter: show,
            onpointerleave: hide,
            onblur: hide,
            onfocus: () => {
              show();
              if (!this.pointers.size) this.bringIntoView(x, y);
            },
          },
          s("title", {}, label),
          shape,
        );
        return Object.assign(mark, { spot: [x, y], choose });
      }),
    );
  }

  stepAmongMarks(event) {
    const mark = event.target;
    const step = STEPS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    if (!step) return mark.choose();
    const cost = (other) => {
      const [x, y] = other.spot;
      const dx = x - mark.spot[0];
      const dy = y - mark.spot[1];
      const ahead = dx * step[0] + dy * step[1];
      return ahead > 0.01 ? ahead + 2 * Math.abs(dx * step[1] + dy * step[0]) : Infinity;
    };
    const next = [...this.marks.children].reduce((best, other) => (cost(other) < cost(best) ? other : best), mark);
    mark.setAttribute("tabindex", -1);
    next.setAttribute("tabindex", 0);
    next.focus({ preventScroll: true });
  }

  steer(event) {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.pan(-60 * step[0], -60 * step[1]);
    else if (event.key === "+" || event.key === "=") this.zoom(1.3);
    else if (event.key === "-") this.zoom(1 / 1.3);
    else if (event.key === "0") this.fit(true);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  press(event) {
    this.pointers.set(event.pointerId, event);
    this.hasDragged = this.pointers.size > 1;
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (!last || (!this.hasDragged && apart(event, last) < DRAG)) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (other) this.zoom(apart(event, other) / Math.max(1, apart(last, other)), other);
    else this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    this.hasDragged = true;
    this.pointers.set(event.pointerId, event);
  }

  pan(dx, dy) {
    this.isFollowing = false;
    this.look({ ...this.camera, x: this.camera.x + dx, y: this.camera.y + dy });
  }

  zoom(factor, about) {
    const box = this.svg.getBoundingClientRect();
    const [x, y] = about ? [about.clientX - box.left, about.clientY - box.top] : [box.width / 2, box.height / 2];
    const scale = Math.min(LARGEST, Math.max(SMALLEST, this.camera.scale * factor));
    const grown = scale / this.camera.scale;
    this.isFollowing = false;
    this.look({ x: x - (x - this.camera.x) * grown, y: y - (y - this.camera.y) * grown, scale });
  }

  /** The view follows the board as it grows, until the user moves it. */
  fit(followsAgain = false) {
    this.isFollowing ||= followsAgain;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.isFollowing || !width) return;
    const [left, top, right, bottom] = this.extent.map((edge) => edge * SIZE);
    const scale = Math.max(SMALLEST, Math.min(LARGEST_FITTED, width / (right - left), height / (bottom - top)));
    this.look({ x: (width - (left + right) * scale) / 2, y: (height - (top + bottom) * scale) / 2, scale });
  }

  bringIntoView(x, y) {
    const { camera, element } = this;
    const beyond = (at, length) => Math.max(0, 10 - at) - Math.max(0, at - length + 10);
    const dx = beyond(camera.x + x * SIZE * camera.scale, element.clientWidth);
    const dy = beyond(camera.y + y * SIZE * camera.scale, element.clientHeight);
    if (dx || dy) this.pan(dx + 60 * Math.sign(dx), dy + 60 * Math.sign(dy));
  }

  look(camera) {
    this.camera = camera;
    this.marks.style.setProperty("--enlarged", String(Math.max(1, 0.8 / camera.scale)));
    const transform = `translate(${camera.x} ${camera.y}) scale(${camera.scale})`;
    if (transform !== this.world.getAttribute("transform")) this.world.setAttribute("transform", transform);
  }
}
