// What part of the board is in view. It keeps the whole board there until the user pans or zooms.

import { button, h } from "./dom.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

/** The side of a square, in the board's own units. */
export const SIZE = 100;
export const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SMALLEST = 0.02;
const LARGEST = 4;
const LARGEST_FITTED = 1.3;
const ZOOM_STEP = 1.3;
// In pixels.
const DRAG = 6;
const PAN_STEP = 60;
const PADDING = 6;

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  isFollowing = true;
  /** Left, top, right and bottom, in squares. */
  extent = [0, 0, 1, 1];
  pointers = new Map();

  /** It moves the `worlds` within `surface`, and then calls `onMove`. */
  constructor(surface, worlds, onMove) {
    this.surface = surface;
    this.worlds = worlds;
    this.onMove = onMove;
    this.buttons = h(
      "div",
      { class: "zooms", "data-repeats": true },
      button("+", () => this.zoom(ZOOM_STEP), { "aria-label": _("Zoom in") }),
      button("−", () => this.zoom(1 / ZOOM_STEP), { "aria-label": _("Zoom out") }),
      button(_("Fit"), () => this.follow(), { title: _("Show the whole board") }),
    );
    const onWheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event);
    };
    surface.addEventListener("wheel", onWheel, { passive: false });
    surface.addEventListener("keydown", (event) => this.steer(event));
    surface.addEventListener("pointerdown", (event) => this.press(event));
    surface.addEventListener("click", (event) => this.hasDragged && event.stopImmediatePropagation(), true);
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
  }

  /** Where the pointer is, in squares. */
  spotOf({ clientX, clientY }) {
    const box = this.surface.getBoundingClientRect();
    const side = SIZE * this.scale;
    return { x: (clientX - box.left - this.x) / side, y: (clientY - box.top - this.y) / side };
  }

  /** Whether that column, in squares, is in view and not behind the zoom buttons. */
  isClear(x) {
    const across = this.x + x * SIZE * this.scale;
    return across > 0 && across < this.buttons.offsetLeft;
  }

  steer(event) {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.pan(-PAN_STEP * step[0], -PAN_STEP * step[1]);
    else if (event.key === "+" || event.key === "=") this.zoom(ZOOM_STEP);
    else if (event.key === "-") this.zoom(1 / ZOOM_STEP);
    else if (event.key === "0") this.follow();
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
    if (!last || (!this.hasDragged && apart(event, last) < DRAG)) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (other) this.zoom(apart(event, other) / Math.max(1, apart(last, other)), other);
    else this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    this.hasDragged = true;
    this.pointers.set(event.pointerId, event);
  }

  pan(dx, dy) {
    this.isFollowing = false;
    this.look(this.x + dx, this.y + dy, this.scale);
  }

  zoom(factor, about) {
    const box = this.surface.getBoundingClientRect();
    const [x, y] = about ? [about.clientX - box.left, about.clientY - box.top] : [box.width / 2, box.height / 2];
    const scale = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor));
    const grown = scale / this.scale;
    this.isFollowing = false;
    this.look(x - (x - this.x) * grown, y - (y - this.y) * grown, scale);
  }

  follow() {
    this.isFollowing = true;
    this.fit();
  }

  /** The board goes beside the zoom buttons or below them, whichever leaves it larger. */
  fit() {
    if (!this.isFollowing) return;
    const { width, height } = this.surface.getBoundingClientRect();
    if (!width) return;
    const [left, top, right, bottom] = this.extent.map((edge) => edge * SIZE);
    const { offsetLeft, offsetTop, offsetHeight } = this.buttons;
    const rooms = [
      { top: 0, width: offsetLeft, height },
      { top: offsetTop + offsetHeight, width, height: height - offsetTop - offsetHeight },
    ];
    const scaleIn = (room) =>
      Math.min(
        LARGEST_FITTED,
        (room.width - 2 * PADDING) / (right - left),
        (room.height - 2 * PADDING) / (bottom - top),
      );
    const room = scaleIn(rooms[1]) > scaleIn(rooms[0]) ? rooms[1] : rooms[0];
    const scale = Math.max(SMALLEST, scaleIn(room));
    this.look((room.width - (left + right) * scale) / 2, room.top + (room.height - (top + bottom) * scale) / 2, scale);
  }

  /** While the view follows the board, everything is in it already. */
  bringIntoView({ x, y }) {
    if (this.isFollowing || this.pointers.size) return;
    const { width, height } = this.surface.getBoundingClientRect();
    const beyond = (at, length) => Math.max(0, PADDING - at) - Math.max(0, at - length + PADDING);
    const dx = beyond(this.x + x * SIZE * this.scale, width);
    const dy = beyond(this.y + y * SIZE * this.scale, height);
    if (dx || dy) this.pan(dx + PAN_STEP * Math.sign(dx), dy + PAN_STEP * Math.sign(dy));
  }

  look(x, y, scale) {
    Object.assign(this, { x, y, scale });
    const transform = `translate(${x} ${y}) scale(${scale})`;
    if (transform === this.worlds[0].getAttribute("transform")) return;
    for (const world of this.worlds) world.setAttribute("transform", transform);
    this.onMove();
  }
}
