// A bar for a question that takes long, with a button to stop it.

import { button, h } from "./dom.js";
import { cancel, request } from "./server.js";

const POLL_MS = 300;

function stageText({ stage, done, total }) {
  return total ? `${stage}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")} games` : stage;
}

/**
 * It follows the question until it is taken off the page. `wording` has its own words for some stages.
 * @param {string} question
 * @param {{title: string, stopLabel: string, wording?: Record<string, string>}} labels
 */
export function progressBar(question, { title, stopLabel, wording = {} }) {
  const bar = h("progress", { "aria-label": title });
  const stage = h("p", {}, wording.Starting ?? "Starting");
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
