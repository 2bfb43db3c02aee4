// The form's tiles: how many there are of each, the gaps that none fills, and the way to the painter.

import { button, fill, h } from "./dom.js";
import { nameOf, placeLink } from "./files.js";
import { Painter } from "./painter.js";
import { numberBox, Rows } from "./rows.js";
import { picture } from "./server.js";
import { catalogue, withElements } from "./words.js";

const { _, ngettext } = catalogue("studio-design");

export class TileList {
  question = "tiles";
  total = h("h3");
  note = h("p", { class: "hint" });
  start = h("div", { class: "samples start" });

  constructor(change, file) {
    this.change = change;
    this.file = file;
    this.tiles = new Rows(
      h("ul", { class: "tiles" }),
      ({ id, is_own: isOwn }) => `${isOwn} ${id}`,
      (tile) => this.card(tile),
    );
    this.gaps = new Rows(
      h("ul", { class: "tiles" }),
      ({ face, art }) => face + art,
      (gap) => ({ element: this.gap(gap) }),
    );
    this.add = button(_("Paint a new tile"), () => this.paint({}), { class: "main" });
    this.gapSection = h(
      "section",
      {},
      h("h3", {}, _("Gaps that no tile fills")),
      h("p", { class: "hint" }, _("An empty square with these sides round it can never be filled.")),
      this.gaps.element,
    );
    this.list = h(
      "div",
      {},
      h("div", { class: "row spread" }, this.total, this.add),
      this.note,
      this.tiles.element,
      this.gapSection,
      h("h3", {}, _("On the table at the start")),
      this.start,
    );
    this.element = h("div", {}, this.list);
  }

  async paint(details) {
    const close = () => {
      this.painter = null;
      fill(this.element, this.list);
      this.add.focus();
    };
    const painter = new Painter(this.file, details, close);
    await painter.draw();
    this.painter = painter;
    fill(this.element, painter.element);
    painter.focus();
  }

  card({ id, is_own: isOwn }) {
    const { box, show } = numberBox(
      _("Copies of {id}", { id }),
      (count) => this.change({ type: "set count", id, count }),
      {
        min: 0,
      },
    );
    const open = () => this.paint({ start: id, replaces: isOwn, count: Number(box.value) });
    const label = isOwn ? _("Repaint {id}", { id }) : _("Paint a new tile from {id}", { id });
    const face = button("", open, { class: "face", "aria-label": label, title: label });
    const was = h("small");
    const element = h("li", {}, face, h("span", { class: "count" }, "×", box), was);
    let drawn;
    const update = (tile) => {
      if (tile.art !== drawn) fill(face, picture(tile.art));
      drawn = tile.art;
      show(tile.count);
      const isRecounted = tile.was !== null && tile.was !== tile.count;
      fill(was, isRecounted ? _("was {count}", { count: tile.was }) : isOwn && id);
      element.classList.toggle("changed", isOwn || isRecounted);
      element.classList.toggle("absent", !tile.count);
    };
    return { element, update };
  }

  gap({ face, art, sides }) {
    const add = async () => {
      if (await this.change({ type: "fill gap", face })) this.add.focus();
    };
    return h(
      "li",
      {},
      picture(art),
      button(_("Add"), add, { "aria-label": _("Add a tile for the gap: {sides}", { sides }) }),
    );
  }

  show({ tiles, deck, more, gaps, start, companion }) {
    fill(this.total, ngettext("{n} tile", "{n} tiles", deck));
    fill(
      this.note,
      companion && [
        withElements(_("Its own tiles are written in {file}."), {
          file: placeLink({ file: companion, line: 1 }, nameOf(companion)),
        }),
        " ",
      ],
      more > 0 &&
        ngettext("{n} more face can be seen only in the text.", "{n} more faces can be seen only in the text.", more),
    );
    this.tiles.show(tiles);
    this.gaps.show(gaps);
    this.gapSection.hidden = !gaps.length;
    fill(
      this.start,
      start.map((art) => picture(art)),
    );
    this.painter?.redraw();
  }
}
