// The outlines of the features on the board: which one is under the pointer, and shading one.

import { SIZE } from "./camera.js";
import { s } from "./dom.js";

const HALF = SIZE / 2;
const tester = document.createElement("canvas").getContext("2d");
const outlines = new Map();

function outlineOf(art) {
  if (!outlines.has(art)) outlines.set(art, new Path2D(document.querySelector(`#${art} > path`)?.getAttribute("d")));
  return outlines.get(art);
}

function contains({ x, y, art, turns }, spot) {
  if (Math.abs(spot.x - x) > 1 || Math.abs(spot.y - y) > 1) return false;
  let inside = [(spot.x - x) * SIZE, (spot.y - y) * SIZE];
  for (let turn = 0; turn < turns; turn += 1) inside = [inside[1], SIZE - inside[0]];
  return tester.isPointInPath(outlineOf(art), inside[0], inside[1], "evenodd");
}

const drawn = ({ x, y, art, turns }) =>
  s("use", { href: `#${art}`, transform: `translate(${x * SIZE} ${y * SIZE}) rotate(${90 * turns} ${HALF} ${HALF})` });

export class Regions {
  /** Each is one segment. A later one lies over an earlier, as a path does that was built across a tile. */
  constructor(rows = []) {
    this.all = rows.map(([x, y, art, turns, segment, feature]) => ({ x, y, art, turns, segment, feature }));
    this.all.sort((one, other) => one.segment - other.segment);
    this.bySegment = new Map(this.all.map((region) => [region.segment, region]));
  }

  at(spot) {
    return this.all.findLast((region) => contains(region, spot));
  }

  featureOf(segment) {
    return this.bySegment.get(segment)?.feature;
  }

  /** The whole feature that the segment is part of. */
  shade(segment, kind = "") {
    const feature = this.featureOf(segment);
    return s("g", { class: `shade ${kind}` }, this.all.filter((each) => each.feature === feature).map(drawn));
  }

  /** Of a square, a point, a feature, or one segment within its feature. */
  highlight({ type, x, y, segment }) {
    const region = this.bySegment.get(segment);
    if (region && type === "segment") return [this.shade(segment, "faint"), s("g", { class: "shade" }, drawn(region))];
    if (region) return this.shade(segment);
    if (type === "point") return s("circle", { class: "frame", cx: x * SIZE, cy: y * SIZE, r: 26 });
    return s("rect", { class: "frame", x: x * SIZE - HALF, y: y * SIZE - HALF, width: SIZE, height: SIZE });
  }
}
