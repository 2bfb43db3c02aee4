// How the squares, corners and features that can be chosen are marked on the board, and told apart in words.

import { SIZE } from "./camera.js";
import { s } from "./dom.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

const HALF = SIZE / 2;
const POINT_RADIUS = 15;
const GAP = 2;
const COMPASS = [
  _("east"),
  _("south-east"),
  _("south"),
  _("south-west"),
  _("west"),
  _("north-west"),
  _("north"),
  _("north-east"),
];
const MIDDLE = 0.12;

export const isPlace = (type) => ["square", "point", "feature", "segment"].includes(type);
export const tileOn = (art, { x, y }) => s("use", { href: `#${art}`, x: x * SIZE - HALF, y: y * SIZE - HALF });

const frame = (kind) =>
  s("rect", { class: kind, x: 7 - HALF, y: 7 - HALF, width: SIZE - 14, height: SIZE - 14, rx: 8 });
const wantedRadius = (place) => (place.radius ? place.radius * SIZE + 1 : POINT_RADIUS);

/** Two rings that would overlap both shrink. */
function radiusAmong(place, places) {
  const share = (other) =>
    (Math.hypot(other.x - place.x, other.y - place.y) * SIZE - GAP) / (wantedRadius(place) + wantedRadius(other));
  return wantedRadius(place) * Math.min(1, ...places.filter((other) => other !== place).map(share));
}

/** An outline round the origin, which leaves what it marks to be seen. */
export function markShape(place, places) {
  if (place.type === "square") return [frame("halo"), frame("line")];
  const r = Math.max(1, radiusAmong(place, places));
  return [s("circle", { class: "halo", r }), s("circle", { class: "line", r })];
}

function direction({ x, y }) {
  const dx = x - Math.floor(x) - 0.5;
  const dy = y - Math.floor(y) - 0.5;
  if (Math.hypot(dx, dy) < MIDDLE) return _("middle");
  return COMPASS.at(Math.round(Math.atan2(dy, dx) / (Math.PI / 4)));
}

/** For those who cannot see the board. No two are the same. */
export function spokenLabels(places) {
  const isTaken = (labels, label) => labels.filter((each) => each === label).length > 1;
  const plain = places.map((place) => place.label);
  const placed = places.map((place) => {
    const square = { x: Math.floor(place.x), y: Math.floor(place.y) };
    if (place.type === "square") return _("Column {x}, row {y}", square);
    if (place.type === "point") return _("Top left corner of column {x}, row {y}", square);
    return isTaken(plain, place.label) ? `${place.label}, ${direction(place)}` : place.label;
  });
  return placed.map((label, index) =>
    isTaken(placed, label) ? _("{place}, number {number}", { place: label, number: index + 1 }) : label,
  );
}

/** A round button off a corner of the square, to the east if `across` is 1. Its size does not follow the zoom. */
export function control(sign, spot, across, isUpper) {
  const down = isUpper ? -1 : 1;
  const [cx, cy] = [22 * across, 10 * down];
  return {
    x: spot.x + across / 2,
    y: spot.y + down / 2,
    shape: s("g", {}, s("circle", { cx, cy, r: 22 }), s("text", { x: cx, y: cy + 9 }, sign)),
  };
}
