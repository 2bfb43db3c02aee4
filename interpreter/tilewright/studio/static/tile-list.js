// The tiles beside the editor.

import { counted, fill, h } from "./dom.js";
import { placeLink } from "./files.js";
import { picture } from "./server.js";

function card(tile) {
  const item = h("li", {}, placeLink(tile, [picture(tile.art), tile.count ? `${tile.count} × ${tile.id}` : tile.id]));
  item.querySelector("a")?.setAttribute("tabindex", "-1");
  return item;
}

export class TileList {
  note = h("p", { class: "hint note" }, "The tiles are drawn when the file has no faults.");
  drawing = h("div");
  element = h("aside", { class: "tiles", "aria-label": "Tiles", tabindex: 0 }, this.note, this.drawing);

  clear() {
    this.shown = null;
    this.element.classList.remove("stale");
    fill(this.drawing);
  }

  /** While the file has a fault. They fade slowly, since most faults last for a key or two. */
  hide() {
    this.element.classList.add("stale");
  }

  show({ tiles, deck, more }) {
    this.element.classList.remove("stale");
    const shown = JSON.stringify([tiles, deck, more]);
    if (shown === this.shown) return;
    this.shown = shown;
    fill(
      this.drawing,
      h("h2", {}, counted(deck, "tile")),
      h("ul", {}, tiles.map(card)),
      more > 0 && h("p", {}, `And ${counted(more, "more face")}.`),
    );
  }
}
