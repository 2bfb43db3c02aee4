// Saving a game as a record, or as a test.

import { dialog, field, h, notify } from "./dom.js";
import * as folder from "./files.js";
import { askOrThrow, request } from "./server.js";

const stemOf = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 60) || "game";

export function askToKeep(game) {
  const name = h("input", { required: true, maxlength: 80, autofocus: true, placeholder: "A close game" });
  const replace = h("input", { type: "checkbox" });
  const keepIn = (place, more) => async () => {
    const file = `my/${place}/${stemOf(name.value)}.yaml`;
    const earlier = replace.checked && (await request("GET", `file?id=${encodeURIComponent(file)}`).catch(() => null));
    const details = { ...game, ...more, file, version: earlier?.version, title: name.value, drafts: folder.drafts() };
    const { needs } = await askOrThrow("keep", details);
    folder.keep("latest record", file);
    notify(`Saved as ${folder.nameOf(file)}.`);
    for (const id of needs.filter(folder.draftOf)) {
      const outcome = await folder.save(id).then(() => "is saved too", (error) => `is not saved: ${error.message}`);
      notify(`${folder.nameOf(id)}, which the game needs, ${outcome}`);
    }
    await folder.refresh();
  };
  const hint = h("p", { class: "hint" },
    "A record can be replayed. A test is also run by Verify, which tells you if a later change alters its scores.",
    folder.drafted().length > 0 && " Unsaved rules and tiles that the game uses are saved too.");
  dialog("Save this game", [field("Name", name), h("label", { class: "check" }, replace, "Replace an earlier game if it is called the same"), hint], {
    "Save as a record": keepIn(game.shows ? "counterexamples" : "games"),
    "Save as a test": keepIn("records", { test: true, shows: null, says: null }),
  });
}
