// The kit: a PDF with all that it takes to play a house rule at a real table.

import { dialog, field, fill, h, notify, select } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { nameOf } from "./files.js";
import { askOrThrow } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const PAPERS = [
  ["a4", "A4"],
  ["letter", _("Letter")],
];

function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  h("a", { download: name, href: URL.createObjectURL(new Blob([bytes], { type: "application/pdf" })) }).click();
}

export function askToPrint(file) {
  const paper = select(PAPERS);
  const backs = h("input", { type: "checkbox" });
  const waiting = h("p", { role: "status" });
  const content = [
    h("p", {}, _("A PDF with the rules in words, and any new tiles and tokens to cut out.")),
    field(_("Paper"), paper),
    h("label", { class: "check" }, backs, _("With backs, for printing on both sides")),
    waiting,
  ];
  dialog(_("Print a kit for the table"), content, {
    [_("Make the PDF")]: async () => {
      fill(waiting, _("Drawing the pages…"));
      const details = { file, paper: paper.value, backs: backs.checked, drafts: draftTexts() };
      const { pdf, problems } = await askOrThrow("kit", details).finally(() => fill(waiting));
      download(nameOf(file).replace(/\.[^.]*$/, ".pdf"), pdf);
      if (problems.some(({ code }) => code === "no-words")) {
        notify(_("A rule could not be put into words for the card. Give it a `says` in the text."));
      }
    },
  });
}
