// The rules of a game in words, in a dialog.

import { button, fill, h } from "./dom.js";
import { draftTexts } from "./drafts.js";
import { problemList } from "./problems.js";
import { askOrFail } from "./server.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-play");

export function showRules({ rules, set, seats }) {
  const body = h("div", { class: "card-page" });
  const other = button("", () => load(other.value === "full"), { hidden: true });
  const close = button(_("Close"), () => element.close(), { class: "main", autofocus: true });
  const element = h(
    "dialog",
    { class: "rules-card", "aria-label": _("The rules"), onclose: () => element.remove() },
    body,
    h("div", { class: "row" }, close, other),
  );

  async function load(full) {
    const answer = await askOrFail("card", { rules, set, seats, full, drafts: draftTexts() });
    if (answer.failed) return fill(body, problemList(answer.problems));
    // The sandbox lets nothing in the page run.
    fill(body, h("iframe", { title: _("The rules"), sandbox: "", srcdoc: answer.page }));
    other.hidden = !full && !answer.base;
    other.value = full ? "changes" : "full";
    other.textContent = full ? _("Show only what is changed") : _("Show all the rules");
  }

  fill(body, h("progress", { "aria-label": _("Putting the rules into words") }));
  document.querySelector("dialog")?.close();
  document.body.append(element);
  element.showModal();
  load(false);
}
