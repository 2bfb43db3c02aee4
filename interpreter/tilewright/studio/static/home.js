// The first screen: the jobs, the user's files and the gallery.

import { button, fill, h, prose } from "./dom.js";
import { filesWithDrafts } from "./drafts.js";
import * as folder from "./files.js";
import { askForNewRules, askForNewTiles } from "./filing.js";
import { cardsOf, shelfOf } from "./gallery.js";
import { keepingFocus } from "./rows.js";
import { askOrFail, picture } from "./server.js";
import { catalogue } from "./words.js";

const { _, pgettext } = catalogue("studio-design");

const KINDS = {
  rulebook: _("House rule"),
  tileset: _("Tile set"),
  record: pgettext("one that was played", "Game"),
  translation: _("Translation"),
};

const byTitle = (a, b) => a.title.localeCompare(b.title);
const grid = (items) => h("ul", { class: "gallery" }, items);

function job(title, about, glyph, onclick) {
  const words = h("span", {}, h("b", {}, title), h("small", {}, about));
  const content = [h("span", { class: "glyph", "aria-hidden": "true" }, glyph), words];
  return button(content, onclick, { class: "job", "aria-label": title });
}

function opener(id, label) {
  const onclick = (event) => {
    event.preventDefault();
    folder.announce("open", { file: id });
  };
  return h("a", { href: `#edit/${id}`, title: id, "data-key": id, onclick }, label);
}

const playButton = ({ id, title }, attributes = {}) =>
  button(_("Play"), () => folder.announce("play", { file: id }), {
    "aria-label": _("Play {title}", { title }),
    ...attributes,
  });

export class HomeView {
  mine = h("section", { "aria-label": _("Your files") });
  gallery = h("div", {}, h("p", { class: "hint" }, _("Laying out the games…")));
  /** The frames that still wait for their tiles, by file. */
  unpainted = new Map();

  constructor(root) {
    this.root = root;
    const jobs = h(
      "div",
      { class: "jobs" },
      job(_("Play a game"), _("With friends at one screen, or against bots."), "▶", () => folder.announce("play")),
      job(_("New house rule"), _("Change a number, add a rule, mix expansions."), "✎", () => askForNewRules()),
      job(_("New tile set"), _("Paint tiles, with new terrains and symbols."), "▦", () => askForNewTiles()),
    );
    this.page = h("div", { class: "home" }, jobs, this.mine, this.gallery);
    for (const change of ["files", "drafts"]) folder.on(change, () => !root.hidden && this.showMine());
  }

  async enter() {
    fill(this.root, this.page);
    this.showMine();
    this.cards ??= this.showGallery().catch((error) => {
      this.cards = null;
      fill(this.gallery, h("p", { class: "fault" }, prose(error.message)));
    });
    await this.cards;
    await this.paint();
  }

  leave() {
    this.page.remove();
  }

  showMine() {
    const unsaved = filesWithDrafts();
    const onDisk = folder.files.all.filter((file) => folder.isMine(file.id) && !file.is_copy);
    const files = [...onDisk, ...unsaved.filter((id) => !onDisk.some((file) => file.id === id)).map((id) => ({ id }))];
    const shown = JSON.stringify([files, unsaved]);
    if (shown === this.shown) return;
    this.shown = shown;
    const card = (file) =>
      h(
        "li",
        { class: "card own" },
        h("h3", {}, opener(file.id, file.title ?? folder.nameOf(file.id))),
        h(
          "p",
          { class: "hint" },
          [KINDS[file.kind], folder.nameOf(file.id), unsaved.includes(file.id) && _("● not saved")]
            .filter(Boolean)
            .join(" · "),
        ),
      );
    const [records, designs] = [true, false].map((is) => files.filter((file) => (file.kind === "record") === is));
    keepingFocus(this.mine, () =>
      fill(
        this.mine,
        h("h2", {}, _("Open one of yours")),
        !designs.length &&
          h("p", { class: "hint" }, _("None yet. They will be kept in {folder}", { folder: folder.files.folder })),
        grid(designs.map(card)),
        records.length > 0 && h("details", {}, h("summary", {}, _("Your saved games")), grid(records.map(card))),
      ),
    );
  }

  async showGallery() {
    const offered = folder.files.all.filter((file) => !folder.isMine(file.id) && shelfOf(file)).sort(byTitle);
    const cards = await cardsOf(offered.map(({ id }) => id));
    const files = offered.map((file) => ({ ...file, ...cards[file.id], shelf: shelfOf(file) }));
    const games = files.filter(({ id, games }) => games[0] === id);
    games.sort((a, b) => Number(b.shelf === "games") - Number(a.shelf === "games") || byTitle(b, a));
    const rest = files.filter((file) => !games.includes(file));
    const shelf = (title, members) =>
      members.length > 0 && h("section", {}, h("h2", {}, title), grid(members.map((file) => this.card(file))));
    const only = (game, name) => rest.filter((file) => file.shelf === name && String(file.games) === game.id);
    const mistakes = rest
      .filter((file) => file.shelf === "mistakes")
      .map((file) => this.card({ ...file, has_tiles: false }));
    fill(
      this.gallery,
      h("section", {}, h("h2", {}, _("Games")), h("ul", { class: "gallery games" }, games.map(this.game, this))),
      games.map((game) => shelf(_("House rules for {game}", { game: game.title }), only(game, "house rules"))),
      shelf(
        _("House rules for more than one game"),
        rest.filter((file) => file.shelf !== "mistakes" && file.games.length > 1),
      ),
      games.map((game) => shelf(_("Expansions and variants of {game}", { game: game.title }), only(game, "games"))),
      h("details", {}, h("summary", {}, _("House rules with a flaw, to try the tests on")), grid(mistakes)),
    );
  }

  frame(file, most) {
    const frame = h("div", { class: "samples" });
    this.unpainted.set(file.id, { frame, most });
    return frame;
  }

  game(file) {
    const change = button(_("Change it"), () => askForNewRules(file.id), {
      "aria-label": _("Change {title}", { title: file.title }),
    });
    return h(
      "li",
      { class: "card" },
      this.frame(file, 3),
      h("h3", {}, opener(file.id, file.title)),
      h("p", {}, file.sentence),
      h("div", { class: "row" }, playButton(file, { class: "main" }), change),
    );
  }

  card(file) {
    const copy = button(_("Start from it"), () => askForNewRules(file.id), {
      "aria-label": _("Start from {title}", { title: file.title }),
    });
    return h(
      "li",
      { class: "card" },
      h("div", { class: "titled" }, file.has_tiles && this.frame(file, 1), h("h3", {}, opener(file.id, file.title))),
      h("p", {}, file.sentence),
      h("div", { class: "row" }, playButton(file), copy),
    );
  }

  /** One file at a time, and only while this view is on show, since other views share the process that draws. */
  async paint() {
    for (const [file, { frame, most }] of this.unpainted) {
      if (this.root.hidden) return;
      const { pictures } = await askOrFail("pictures", { file, most });
      if (!pictures) continue;
      this.unpainted.delete(file);
      fill(
        frame,
        pictures.map((art) => picture(art)),
      );
    }
  }
}
