// Making, renaming, duplicating and deleting files.

import { forgetChanges, settled } from "./changes.js";
import { dialog, field, h, notify, select } from "./dom.js";
import { draftOf, draftTexts, setDraft } from "./drafts.js";
import * as folder from "./files.js";
import { shelfOf } from "./gallery.js";
import { FIRST_FILE } from "./open-file.js";
import { askOrThrow } from "./server.js";
import { catalogue, listed } from "./words.js";

const { _ } = catalogue("studio-design");

const FIRST_TILES = FIRST_FILE.replace("rulebook/", "tiles/");

const nameBox = (attributes) => h("input", { required: true, maxlength: 80, autofocus: true, ...attributes });
const titleOf = (id) => folder.fileOf(id)?.title ?? folder.nameOf(id);

async function made(question, details) {
  await settled();
  const { file } = await askOrThrow(question, { ...details, drafts: draftTexts() });
  await folder.refresh();
  folder.announce("open", { file });
}

function askForNew(heading, placeholder, kind, start) {
  const from = folder.fileSelect([kind], start);
  const name = nameBox({ placeholder });
  dialog(heading, [field(_("Name"), name), field(_("Start from"), from)], {
    [_("Create")]: () => made("new", { file: from.value, title: name.value }),
  });
}

export const askForNewRules = (start = FIRST_FILE) =>
  askForNew(_("New house rule"), _("My variant"), "rulebook", start);
export const askForNewTiles = (start = FIRST_TILES) => askForNew(_("New tile set"), _("My tiles"), "tileset", start);

/** A tile set is played through a house rule. `read` has the files that the set is made of. */
export function askForRulesWith(file, read) {
  const games = folder.files.all.filter((each) => each.kind === "rulebook" && shelfOf(each));
  const likely = read.map((id) => id.replace("tiles/", "rulebook/")).find((id) => games.some((game) => game.id === id));
  const game = select(
    games.map(({ id }) => [id, folder.labelOf(id)]),
    likely ?? FIRST_FILE,
  );
  const name = nameBox({ value: _("With {tiles}", { tiles: titleOf(file) }) });
  dialog(_("New house rule with these tiles"), [field(_("Name"), name), field(_("Game"), game)], {
    [_("Create")]: () => made("new", { file, title: name.value, as_rules: true, game: game.value }),
  });
}

export function askToOpen(current) {
  const file = folder.fileSelect(null, current, { autofocus: true });
  dialog(_("Open a file"), field(_("File"), file), {
    [_("Open")]: () => folder.announce("open", { file: file.value }),
  });
}

export function askToDuplicate(file) {
  const name = nameBox({ value: _("Copy of {title}", { title: titleOf(file) }) });
  dialog(_("Duplicate {file}", { file: folder.nameOf(file) }), field(_("Name"), name), {
    [_("Duplicate")]: () => made("duplicate", { file, title: name.value }),
  });
  name.select();
}

/** Unsaved texts follow their files, and stay unsaved. */
async function rename(file, title, to) {
  await settled();
  const sent = draftTexts();
  const { file: renamed, moves, versions, drafts } = await askOrThrow("rename", { file, title, to, drafts: sent });
  for (const [id, text] of Object.entries(drafts)) {
    const version = draftOf(id)?.version ?? null;
    if (id in moves) setDraft(id, null);
    if (id in moves || text !== sent[id] || version in versions) {
      setDraft(moves[id] ?? id, { text, version: versions[version] ?? version });
    }
  }
  forgetChanges(file);
  await folder.refresh();
  folder.announce("open", { file: renamed });
  folder.announce("drafts");
  return renamed;
}

/** `close` lets go of the file, or the editor would take it for one that vanished. */
export function askToRename(file, close) {
  const earlier = titleOf(file);
  const name = nameBox({ value: earlier });
  const hint = h("p", { class: "hint" }, _("Your other files that use it will follow."));
  async function renameOpen(from, title, to) {
    await close(from);
    return rename(from, title, to).catch((error) => {
      folder.announce("reopen");
      throw error;
    });
  }
  dialog(_("Rename {file}", { file: folder.nameOf(file) }), [field(_("Name"), name), hint], {
    [_("Rename")]: async () => {
      const renamed = await renameOpen(file, name.value);
      notify(_("It is now {file}.", { file: folder.nameOf(renamed) }), {
        label: _("Undo"),
        act: () => renameOpen(renamed, earlier, file),
      });
    },
  });
  name.select();
}

async function remove(file, close) {
  const draft = draftOf(file);
  const kept = folder.fileOf(file) && (await askOrThrow("delete", { file }));
  await close(file);
  setDraft(file, null);
  await folder.refresh();
  folder.announce("home");
  async function restore() {
    if (kept) await askOrThrow("restore", { file, kept_as: kept.kept_as });
    if (draft) setDraft(file, draft);
    await folder.refresh();
    folder.announce("open", { file });
  }
  const notice = notify(_("{file} is deleted.", { file: folder.nameOf(file) }), { label: _("Undo"), act: restore });
  notice.querySelector("button").focus();
}

/** It asks only where more would be lost than the file, which is kept in the folder's bin. */
export async function askToDelete(file, close) {
  await settled();
  const { files } = await askOrThrow("users", { file, drafts: draftTexts() });
  const risks = [
    draftOf(file) && _("It has changes that are not saved."),
    files.length > 0 &&
      _("These need it, and will stop working: {files}.", { files: listed(files.map(folder.nameOf)) }),
  ].filter(Boolean);
  if (!risks.length) return remove(file, close);
  const content = risks.map((risk) => h("p", {}, risk));
  dialog(
    _("Delete {file}?", { file: folder.nameOf(file) }),
    content,
    { [_("Delete it")]: () => remove(file, close) },
    { isRisky: true },
  );
}
