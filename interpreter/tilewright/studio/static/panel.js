// Beside the board: the players, what is left, and the log.

import { button, counted, fill, h, sentence } from "./dom.js";
import { placeLink } from "./files.js";
import { picture } from "./server.js";

const thing = ({ art, label, count }) => h("span", { class: "thing" }, picture(art, label), count > 1 && `×${count}`);
const pile = ({ name, things, face_down: faceDown }) =>
  things.length + faceDown > 0 &&
  h("p", { class: "pile" }, `${name}: `, things.map(thing), faceDown > 0 && `${faceDown} face down`);

const discarded = (each) =>
  h(
    "p",
    { class: "discarded" },
    picture(each.art, each.tile),
    placeLink(each, `Player ${each.player + 1} discards this tile${each.why ? `: ${each.why}` : ""}.`),
  );

export class Panel {
  openBags = [];
  logged = [];

  /** `reload` is called when it needs more from the server. */
  constructor(reload) {
    this.reload = reload;
    this.seats = h("div", { class: "seats" });
    this.left = h("div", { class: "left" });
    this.log = h("ol", { class: "log", "aria-label": "Log", tabindex: 0, hidden: true });
    this.gaps = h("input", { type: "checkbox", checked: true, onchange: reload });
    this.gapsChoice = h(
      "label",
      { class: "check", hidden: true },
      this.gaps,
      "Cross out squares that no tile left fits",
    );
    this.element = h("aside", { class: "panel" }, this.seats, h("div", {}, this.left, this.gapsChoice), this.log);
  }

  clear() {
    this.logged = [];
    this.gapsChoice.hidden = true;
    this.log.hidden = true;
    for (const part of [this.seats, this.left, this.log]) fill(part);
  }

  show(scene, names) {
    this.gapsChoice.hidden = false;
    this.log.hidden = false;
    fill(
      this.seats,
      scene.rows.map(pile),
      scene.seats.map((seat, index) => this.seat(seat, index, scene, names?.[index])),
    );
    const focused = this.left.querySelector(":focus")?.getAttribute("name");
    const listed = scene.bags.filter((bag) => bag.things.length);
    fill(
      this.left,
      h(
        "div",
        { class: "row" },
        scene.bags.map((bag) =>
          button(`${sentence(bag.name)} left: ${bag.count}`, () => this.toggle(bag.name), {
            name: bag.name,
            "aria-expanded": String(this.openBags.includes(bag.name)),
          }),
        ),
      ),
      listed.map((bag) =>
        h(
          "div",
          { class: "bag", tabindex: 0 },
          bag.unseen > 0 && h("p", { class: "hint" }, `With the ${bag.unseen} that lie face down.`),
          bag.things.map(thing),
        ),
      ),
    );
    [...this.left.querySelectorAll("button")].find((each) => each.name === focused)?.focus();
    this.showLog(scene);
  }

  toggle(name) {
    this.openBags = this.openBags.includes(name) ? [] : [name];
    this.reload();
  }

  seat(seat, index, scene, name) {
    const status = scene.winners.includes(index) ? "★ wins" : scene.player === index ? "◀ to play" : "";
    return h(
      "section",
      { class: `seat ${status ? "current" : ""}`, "aria-label": `Player ${index + 1}` },
      h(
        "h3",
        {},
        picture(seat.art),
        `Player ${index + 1}`,
        h("small", {}, name, " ", status),
        h("b", { class: "score" }, seat.score),
      ),
      h(
        "p",
        {},
        h("span", {}, seat.things.map(thing)),
        !scene.finished && seat.final !== null && h("small", { class: "final" }, `${seat.final} if it ended now`),
      ),
      seat.hands.map(pile),
    );
  }

  /** Only the turns that have changed are made again. */
  showLog(scene) {
    const texts = scene.log.map((turn) => JSON.stringify(turn));
    const same = texts.findIndex((text, index) => text !== this.logged[index]);
    const kept = same < 0 ? texts.length : same;
    if (kept === texts.length && kept === this.logged.length) return;
    for (const entry of [...this.log.children].slice(kept)) entry.remove();
    this.log.append(...scene.log.slice(kept).map((turn) => this.entry(turn, scene)));
    this.logged = texts;
    this.log.scrollTop = this.log.scrollHeight;
  }

  entry({ turn, player, moves, points, discards, final }, scene) {
    const when = final ? "Final scoring" : turn ? `Turn ${turn}` : "Set-up";
    const paid = (each) =>
      h(
        "p",
        { class: "paid" },
        picture(scene.seats[each.player].art, `Player ${each.player + 1}`),
        placeLink(each, [
          h("b", { title: counted(each.points, "point") }, `${each.points > 0 ? "+" : ""}${each.points}`),
          ` ${each.why}`,
        ]),
      );
    return h(
      "li",
      {},
      h(
        "p",
        {},
        h("b", {}, when),
        player != null && ` · Player ${player + 1} `,
        h("span", { class: "moves" }, moves?.join("; ")),
      ),
      discards?.map(discarded),
      points?.map(paid),
    );
  }
}
