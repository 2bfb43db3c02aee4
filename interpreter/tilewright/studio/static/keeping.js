// Saving a game as a record, or as a test.

import { dialog, field, h, notify } from "./dom.js";
import * as folder from "./files.js";
import { askOrThrow } from "./server.js";

const stemOf = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "game";

export function askToKeep(game) {
  const name = h("input", { required: true, maxlength: 80, autofocus: true, placeholder: "A close game" });
  const keepIn = (place, more) => async () => {
    for (const id of folder.drafted()) await folder.save(id);
    const file = `my/${place}/${stemOf(name.value)}.yaml`;
    await askOrThrow("keep", { ...game, ...more, file, title: name.value, drafts: folder.drafts() });
    await folder.refresh();
    folder.keep("latest record", file);
    notify(`Saved as ${folder.nameOf(file)}.`);
  };
  const hint = h("p", { class: "hint" },
    "A record can be replayed. A test is also run by Verify, which tells you if a later change alters its scores.",
    folder.drafted().length > 0 && " Your unsaved files are saved too, since the game needs them.");
  dialog("Save this game", [field("Name", name), hint], {
    "Save as a record": keepIn(game.shows ? "counterexamples" : "games"),
    "Save as a test": keepIn("records", { test: true, shows: null, says: null }),
  });
}
