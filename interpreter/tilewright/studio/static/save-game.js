// Saving a game as a record, or as a test.

import { dialog, field, h, notify } from "./dom.js";
import { draftOf, draftTexts, saveDraft } from "./drafts.js";
import * as folder from "./files.js";
import { askOrThrow } from "./server.js";
import { thisTab } from "./storage.js";
import { catalogue } from "./words.js";

const { _, pgettext } = catalogue("studio-play");

const LONGEST_STEM = 60;
/** The server's status for a game that has moves which it cannot play, and so cannot write. */
const WOULD_BE_CUT = 412;

function stemOf(name) {
  const dashed = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return dashed.replace(/^-|-$/g, "").slice(0, LONGEST_STEM) || "game";
}

async function saveDraftsOf(ids) {
  for (const id of ids.filter(draftOf)) {
    const file = folder.nameOf(id);
    const outcome = await saveDraft(id).then(
      () => _("{file}, which the game needs, is saved too.", { file }),
      (error) => _("{file}, which the game needs, is not saved: {reason}", { file, reason: error.message }),
    );
    notify(outcome);
  }
}

export function askToSave(game) {
  const name = h("input", { required: true, maxlength: 80, autofocus: true, placeholder: _("A close game") });
  const replace = h("input", { type: "checkbox" });
  const cut = h("input", { type: "checkbox" });
  const cutChoice = h("label", { class: "check", hidden: true }, cut, _("Save it without those moves"));
  const saveIn = (place, more) => async () => {
    const file = `my/${place}/${stemOf(name.value)}.yaml`;
    const { version } = replace.checked ? await folder.readFile(file) : folder.NO_FILE;
    const details = { ...game, ...more, file, version, title: name.value, may_cut: cut.checked, drafts: draftTexts() };
    const { needs } = await askOrThrow("keep", details).catch((error) => {
      if (error.status === WOULD_BE_CUT) cutChoice.hidden = false;
      throw error;
    });
    thisTab.set("latest record", file);
    notify(_("Saved as {file}.", { file: folder.nameOf(file) }));
    await saveDraftsOf(needs);
    await folder.refresh();
  };
  const hint = h(
    "p",
    { class: "hint" },
    _("The whole game is saved. A record can be replayed."),
    " ",
    _("A test is also run by Verify, which tells you if a later change alters its scores."),
    Object.keys(draftTexts()).length > 0 && [" ", _("Unsaved rules and tiles that the game uses are saved too.")],
  );
  const replaceChoice = h("label", { class: "check" }, replace, _("Replace an earlier game if it is called the same"));
  dialog(_("Save this game"), [field(pgettext("game", "Name"), name), replaceChoice, hint, cutChoice], {
    [_("Save as a record")]: saveIn(game.shows ? "counterexamples" : "games"),
    [_("Save as a test")]: saveIn("records", { test: true, shows: null, says: null }),
  });
}
