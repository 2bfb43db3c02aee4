// What Play and Replay share: a bar, the board, a tray below it, and the players and the panel beside it.
//
// On a small screen the panel and the bar's `seldom` buttons are put away, behind the button More.

import { Board } from "./board.js";
import { button, fill, h } from "./dom.js";
import { Panel } from "./panel.js";
import { seatCards } from "./seats.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

export class Table {
  board = new Board();
  bar = h("div", { class: "bar" });
  notices = h("div", { class: "notices", role: "status" });
  tray = h("div", { class: "tray" });
  seats = h("div", { class: "seats", tabindex: 0, role: "group", "aria-label": _("Players") });

  /** `reload` is called when the scene has to be shown anew. */
  constructor(root, reload) {
    this.root = root;
    this.panel = new Panel(this.board, reload);
    this.drawer = h("div", { class: "drawer" }, this.panel.element);
    this.moreButton = button(_("More"), () => this.openDrawer(!this.isDrawerOpen), {
      class: "more",
      "aria-expanded": "false",
    });
    root.classList.add("game");
    fill(
      root,
      h("div", { class: "middle" }, this.bar, this.notices, this.board.element, this.tray),
      h("aside", { class: "side" }, this.seats, this.drawer),
    );
    // The drawer would hide the place that was asked for.
    this.drawer.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      if (target.closest("[data-points-at]")) this.openDrawer(false);
    });
  }

  get isDrawerOpen() {
    return this.root.classList.contains("opened");
  }

  openDrawer(isOpen) {
    this.root.classList.toggle("opened", isOpen);
    this.moreButton.ariaExpanded = String(isOpen);
  }

  clear() {
    this.board.clear();
    this.panel.clear();
    fill(this.seats);
    fill(this.notices);
  }

  show(scene, { roles = [], isVeiled = false } = {}) {
    this.board.show(scene, this.panel.boardOptions);
    fill(this.seats, seatCards(scene, { roles, isVeiled }));
    if (isVeiled) this.panel.clear();
    else this.panel.show(scene);
    this.showCurrentSeat();
  }

  /** With many players, not all fit. */
  showCurrentSeat() {
    this.seats.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
