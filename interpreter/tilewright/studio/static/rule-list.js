// The form's rules: the file's own, and the inherited ones that can be switched off.

import { openBuilder } from "./builder.js";
import { button, h, sentence } from "./dom.js";
import { placeLink } from "./files.js";
import { Rows, tickRow } from "./rows.js";

const LOCKED = "It stays on while this file changes it.";

export class RuleList {
  question = "form";

  constructor(change, file) {
    this.change = change;
    this.file = file;
    const switches = () =>
      new Rows(
        h("ul", { class: "settings" }),
        ({ name }) => name,
        ({ section, name }) => tickRow((on) => change({ type: "switch", section, name, on })),
      );
    this.actions = switches();
    this.rules = switches();
    this.own = new Rows(h("ul", { class: "settings" }), JSON.stringify, (rule) => ({ element: this.ownRule(rule) }));
    this.terrains = new Rows(h("div"), String, (name) => ({ element: this.unclaimable(name) }));
    this.add = button("New scoring rule", () => this.build({ isRestriction: false }), { class: "main" });
    const restrict = button("New restriction", () => this.build({ isRestriction: true }));
    this.element = h(
      "div",
      {},
      h("h3", {}, "Rules of its own"),
      this.terrains.element,
      this.own.element,
      h("div", { class: "row" }, this.add, restrict),
      h("h3", {}, "What players can do"),
      this.actions.element,
      h("h3", {}, "What happens in the game"),
      this.rules.element,
    );
  }

  build(details) {
    return openBuilder(this.file, details);
  }

  unclaimable(name) {
    const allow = button("Let it be claimed", () => this.change({ type: "make feature", name }));
    return h("p", { class: "banner" }, `${sentence(name)} cannot be claimed or scored yet.`, allow);
  }

  ownRule({ keys, title, meaning, line, built, is_restriction: isRestriction }) {
    const heading = isRestriction ? `${title}, only if…` : title;
    const remove = () => {
      this.add.focus();
      return this.change({ type: "remove rule", keys });
    };
    const controls = built
      ? [
          button("Change", () => this.build({ keys, built, title, isRestriction }), {
            "aria-label": `Change ${title}`,
          }),
          button("Remove", remove, { "aria-label": `Remove ${title}` }),
        ]
      : h("small", {}, placeLink({ file: this.file, line }, "See it in the text"));
    const words = h("span", { class: "words" }, h("b", {}, heading), h("small", {}, meaning));
    return h("li", { class: "setting changed" }, words, h("span", { class: "row" }, controls));
  }

  show({ rules, switches, unclaimable, is_game: isGame }) {
    this.own.show(rules);
    this.terrains.show(unclaimable);
    const told = switches.map((each) =>
      each.is_locked && !isGame ? { ...each, meaning: `${each.meaning} ${LOCKED}` } : each,
    );
    this.actions.show(told.filter(({ section }) => section === "actions"));
    this.rules.show(told.filter(({ section }) => section === "rules"));
  }
}
