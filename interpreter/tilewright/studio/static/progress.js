// A bar for a question that takes long, with a button to stop it.

import { button, h } from "./dom.js";
import { cancel, request } from "./server.js";
import { catalogue } from "./words.js";

const { _, ngettext } = catalogue("studio-design");

const POLL_MS = 300;
/** The server names its stages in English. */
const STAGES = {
  Starting: _("Starting"),
  Playing: _("Playing"),
  "Training bots": _("Training bots"),
  "Drawing the charts": _("Drawing the charts"),
};

function stageText({ stage, done, total }) {
  const words = STAGES[stage] ?? stage;
  return total
    ? ngettext("{stage}: {done} of {n} game", "{stage}: {done} of {n} games", total, { stage: words, done })
    : words;
}

/**
 * It follows the question until it is taken off the page. `wording` has its own words for some stages.
 * @param {string} question
 * @param {{title: string, stopLabel: string, wording?: Record<string, string>}} labels
 */
export function progressBar(question, { title, stopLabel, wording = {} }) {
  const bar = h("progress", { "aria-label": title });
  const stage = h("p", {}, wording.Starting ?? STAGES.Starting);
  const stop = button(stopLabel, () => cancel(question));
  const element = h("div", { class: "running", role: "status" }, bar, stage, stop);
  const timer = setInterval(async () => {
    if (!element.isConnected) return clearInterval(timer);
    const progress = await request("GET", `progress/${question}`).catch(() => null);
    if (!progress) return;
    stage.textContent = wording[progress.stage] ?? stageText(progress);
    if (progress.share) bar.value = progress.share;
    else bar.removeAttribute("value");
  }, POLL_MS);
  return element;
}
