// The form's stack: expansions, house rules and tile sets to play together with this one.

import { h } from "./dom.js";
import * as folder from "./files.js";
import { cardsOf, shelfOf } from "./gallery.js";
import { Rows, tickRow } from "./rows.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const HEADINGS = { mine: _("Your own"), games: _("Expansions"), "house rules": _("House rules") };

export class Stack {
  question = "stack";
  list = h("ul", { class: "settings" });
  element = h("div", {}, h("p", { class: "hint" }, _("Tick what is played together with this house rule.")), this.list);

  constructor(change) {
    this.rows = new Rows(
      this.list,
      (item) => item.heading ?? item.id,
      ({ heading, id }) =>
        heading
          ? { element: h("li", {}, h("h3", {}, heading)) }
          : tickRow((on) => change({ type: "stack", layer: id, on })),
    );
  }

  details() {
    return { candidates: folder.files.all.filter((file) => shelfOf(file) in HEADINGS).map(({ id }) => id) };
  }

  async prepare() {
    this.cards = await cardsOf(this.details().candidates);
  }

  meaningOf({ id, is_locked: isLocked }) {
    return isLocked ? _("It comes with something else that is ticked.") : this.cards[id]?.sentence;
  }

  show({ layers }) {
    const items = Object.entries(HEADINGS).flatMap(([shelf, heading]) => {
      const members = layers
        .filter(({ id }) => folder.fileOf(id) && shelfOf(folder.fileOf(id)) === shelf)
        .map((layer) => ({ ...layer, title: folder.fileOf(layer.id).title, meaning: this.meaningOf(layer) }))
        .sort((a, b) => a.title.localeCompare(b.title));
      return members.length ? [{ heading }, ...members] : [];
    });
    this.rows.show(items.length ? items : [{ heading: _("Nothing else is made for this game yet.") }]);
  }
}
