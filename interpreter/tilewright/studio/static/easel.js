// The tile that is being painted, with what can be clicked on it.

import { fill, h, s } from "./dom.js";
import { Rows } from "./rows.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const SITE_RADIUS = 16;

/** A site has no outline of its own, so it gets a disc. */
const outlineOf = ({ outline, spot: [x, y] }) =>
  outline || `M${x - SITE_RADIUS},${y}a1,1 0 0 0 ${2 * SITE_RADIUS},0a1,1 0 0 0 ${-2 * SITE_RADIUS},0`;

/** `attributesOf` gives those that follow the target. */
function clickable(element, attributesOf) {
  let latest;
  element.addEventListener("click", () => latest.use());
  element.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    latest.use();
  });
  const update = (target) => {
    latest = target;
    for (const [name, value] of Object.entries(attributesOf(target))) element.setAttribute(name, value);
    element.classList.toggle("picked", Boolean(target.isPicked));
  };
  return { element, update };
}

const region = () => clickable(s("path", { class: "region" }), (target) => ({ d: outlineOf(target) }));

/** For the keyboard, and for a part too thin to hit. */
const handle = () =>
  clickable(s("circle", { class: "handle", r: 5, role: "button", tabindex: 0 }), ({ label, spot: [cx, cy] }) => ({
    cx,
    cy,
    "aria-label": label,
  }));

export class Easel {
  tile = s("use");
  faults = s("g");
  regions = new Rows(s("g"), ({ key }) => key, region);
  handles = new Rows(s("g"), ({ key }) => key, handle);
  element = h(
    "div",
    { class: "easel" },
    s(
      "svg",
      { viewBox: "-8 -8 116 116", role: "group", "aria-label": _("The tile") },
      this.tile,
      s("rect", { width: 100, height: 100, class: "rim" }),
      this.faults,
      this.regions.element,
      this.handles.element,
    ),
  );

  /** A target has a `key`, a `label`, an `outline`, a `spot`, and what to do, as `use`. */
  show(art, faulty, targets) {
    this.tile.setAttribute("href", `#${art}`);
    fill(
      this.faults,
      faulty.map((segment) => s("path", { class: "faulty", d: outlineOf(segment) })),
    );
    this.regions.show(targets);
    this.handles.show(targets);
  }
}
