// Talking to the studio's server.

import { parsed, s } from "./dom.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

export const NOT_FOUND = 404;
export const CONFLICT = 409;

export async function request(method, path, details) {
  const body = details && { headers: { "content-type": "application/json" }, body: JSON.stringify(details) };
  let response;
  try {
    response = await fetch(`/_/${path}`, { method, ...body });
  } catch {
    throw new Error(_("The studio has stopped. Start `tilewright studio` again: your text and your game are kept."));
  }
  const answer = await response.json().catch(() => ({ error: _("The studio gave no answer.") }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

const knownArt = new Set();

export async function ask(question, details) {
  const answer = await request("POST", `ask/${question}`, { ...details, known: [...knownArt] });
  const fresh = Object.entries(answer.art ?? {}).filter(([name]) => !knownArt.has(name));
  for (const [name] of fresh) knownArt.add(name);
  if (fresh.length) document.getElementById("art").append(...parsed(fresh.map(([, markup]) => markup).join("")));
  return answer;
}

/** For a question whose faults are listed. A request that fails is one more. */
export const askOrFail = (question, details) =>
  ask(question, details).catch((error) => ({
    failed: true,
    problems: [{ severity: "error", message: error.message }],
  }));

/** For a question whose faults are told in a line, as in a dialog. */
export async function askOrThrow(question, details) {
  const answer = await ask(question, details);
  if (answer.failed) throw new Error(answer.problems[0].message);
  return answer;
}

export const cancel = (question) => request("POST", `cancel/${question}`, {});

export const picture = (art, label) =>
  s(
    "svg",
    {
      viewBox: "0 0 100 100",
      class: "art",
      ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }),
    },
    label && s("title", {}, label),
    s("use", { href: `#${art}` }),
  );
