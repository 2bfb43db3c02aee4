// Beside the board, or on a small screen over it: what is left in the bags, the log, and how the board is shown.

import { button, fill, h } from "./dom.js";
import { Log } from "./log.js";
import { thing } from "./rich-text.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

export const leftIn = ({ label, count }) => _("{bag} left: {count}", { bag: label, count });

export class Panel {
  openBags = [];

  /** `reload` is called when the scene has to be shown anew. */
  constructor(board, reload) {
    this.reload = reload;
    this.left = h("div", { class: "left" });
    this.log = new Log(board);
    this.gaps = h("input", { type: "checkbox", checked: true, onchange: reload });
    this.coordinates = h("input", { type: "checkbox", onchange: reload });
    const options = h(
      "details",
      { class: "options" },
      h("summary", {}, _("Show on the board")),
      h("label", { class: "check" }, this.gaps, _("A cross where no tile left fits")),
      h("label", { class: "check" }, this.coordinates, _("Numbers of rows and columns")),
    );
    this.element = h("div", { class: "panel", hidden: true }, this.left, this.log.element, options);
  }

  get boardOptions() {
    return { showsGaps: this.gaps.checked, showsCoordinates: this.coordinates.checked };
  }

  clear() {
    this.element.hidden = true;
    this.log.clear();
    fill(this.left);
  }

  show(scene) {
    this.element.hidden = false;
    const focused = this.left.querySelector(":focus")?.getAttribute("name");
    const bagButton = ({ name, label, count }) =>
      button(leftIn({ label, count }), () => this.toggle(name), {
        name,
        "aria-expanded": String(this.openBags.includes(name)),
      });
    const contents = ({ unseen, things }) =>
      h(
        "div",
        { class: "bag", tabindex: 0 },
        unseen > 0 && h("p", { class: "hint" }, _("With the {count} that lie face down.", { count: unseen })),
        things.map(thing),
      );
    const inUse = scene.bags.filter((bag, index) => bag.count + bag.unseen > 0 || index === 0);
    fill(
      this.left,
      h("div", { class: "row" }, inUse.map(bagButton)),
      scene.bags.filter((bag) => bag.things.length).map(contents),
    );
    [...this.left.querySelectorAll("button")].find((each) => each.name === focused)?.focus();
    this.log.show(scene);
  }

  toggle(name) {
    this.openBags = this.openBags.includes(name) ? [] : [name];
    this.reload();
  }
}
