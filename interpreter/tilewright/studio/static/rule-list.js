// The form's rules: the file's own, and the inherited ones that can be switched off.

import { openBuilder } from "./builder.js";
import { button, h, sentence } from "./dom.js";
import { placeLink } from "./files.js";
import { Rows, tickRow } from "./rows.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const LOCKED = _("It stays on while this file changes it.");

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
    this.terrains = new Rows(h("div"), JSON.stringify, (each) => ({ element: this.unclaimable(each) }));
    this.add = button(_("New scoring rule"), () => this.build({ isRestriction: false }), { class: "main" });
    const restrict = button(_("New restriction"), () => this.build({ isRestriction: true }));
    this.element = h(
      "div",
      {},
      h("h3", {}, _("Rules of its own")),
      this.terrains.element,
      this.own.element,
      h("div", { class: "row" }, this.add, restrict),
      h("h3", {}, _("What players can do")),
      this.actions.element,
      h("h3", {}, _("What happens in the game")),
      this.rules.element,
    );
  }

  build(details) {
    return openBuilder(this.file, details);
  }

  unclaimable({ name, words }) {
    const allow = button(_("Let it be claimed"), () => this.change({ type: "make feature", name }));
    return h(
      "p",
      { class: "banner" },
      _("{terrain} cannot be claimed or scored yet.", { terrain: sentence(words) }),
      allow,
    );
  }

  ownRule({ keys, title, meaning, line, built, is_restriction: isRestriction }) {
    const heading = isRestriction ? _("{action}, only if…", { action: title }) : title;
    const remove = () => {
      this.add.focus();
      return this.change({ type: "remove rule", keys });
    };
    const controls = built
      ? [
          button(_("Change"), () => this.build({ keys, built, title, isRestriction }), {
            "aria-label": _("Change {title}", { title }),
          }),
          button(_("Remove"), remove, { "aria-label": _("Remove {title}", { title }) }),
        ]
      : h("small", {}, placeLink({ file: this.file, line }, _("See it in the text")));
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
