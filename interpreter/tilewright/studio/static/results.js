// How each test's answer is shown: sentences first, and then its charts and figures.

import { applyOrTell } from "./changes.js";
import { button, fill, h, prose, sentence } from "./dom.js";
import * as folder from "./files.js";
import { problemList } from "./problems.js";
import { catalogue, locale } from "./words.js";

const { _, ngettext } = catalogue("studio-design");

/** The parts of a command's own page that are said above it, or are for the command line. */
const SAID_ELSEWHERE = "h1:has(+ .verdict), .verdict, .verdict + .note, figure p:has([download]), details:has(.record)";
const FRAMED = `body { display: flow-root; max-width: none; margin: 0; padding: .5em 1em 1em; }
body > table { display: block; overflow-x: auto; } body > table td + td { white-space: nowrap; }
@media (max-width: 480px) { body { padding-inline: .5em; } table { font-size: .8em; } th, td { padding-inline: .35em; } }`;
const PERCENT = new Intl.NumberFormat(locale, { style: "percent" });

const replayButton = (label, source) => button(label, () => folder.announce("replay", source));
const length = ({ turns, players }) => ({
  turns: ngettext("{n} turn", "{n} turns", turns),
  players: ngettext("for {n} player", "for {n} players", players),
});
const paragraphs = (sentences, attributes = {}) => sentences.map((each) => h("p", attributes, prose(each)));
const verdict = (sentences) => h("section", { class: "verdict", "aria-label": _("Verdict") }, paragraphs(sentences));
const report = (...content) => h("div", { class: "report" }, content);

/** The sandbox lets nothing in it run. It has this page's origin only so that its height can be read. */
function page(title, html) {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  for (const part of parsed.querySelectorAll(SAID_ELSEWHERE)) part.remove();
  parsed.head.append(h("style", {}, FRAMED));
  const srcdoc = `<!doctype html>${parsed.documentElement.outerHTML}`;
  const frame = h("iframe", { title, sandbox: "allow-same-origin", srcdoc });
  frame.addEventListener("load", () => {
    const { body } = frame.contentDocument;
    new ResizeObserver(() => frame.style.setProperty("height", `${body.offsetHeight + 24}px`)).observe(body);
  });
  return frame;
}

const figures = (title, html, isOpen = false) =>
  h("details", { open: isOpen }, h("summary", {}, _("Charts and figures")), page(title, html));

/** A button that changes the tested file, once. */
function mend(label, done, file, change, attributes = {}) {
  const onclick = async () => {
    if (element.ariaDisabled) return;
    element.ariaDisabled = "true";
    if (await applyOrTell(file, change)) fill(element, done);
    else element.ariaDisabled = null;
  };
  const element = button(label, onclick, attributes);
  return folder.isMine(file) && element;
}

function failureCard(failure, file) {
  const source = failure.game ? { text: failure.game } : failure.record && { file: failure.record };
  const accept = { type: "switch", section: "invariants", name: failure.property, on: false };
  const isFault = failure.is_fault;
  const heading = failure.is_inherited_claim ? _("Is this intended?") : failure.heading;
  return h(
    "section",
    { class: `card finding ${isFault ? "failure" : "difference"}` },
    h(
      "div",
      {},
      h("h3", {}, isFault && "✖ ", failure.is_difference ? _("The first game that goes differently") : heading),
      h("p", {}, prose(sentence(failure.message)), " ", isFault && folder.placeLink(failure)),
      failure.record && h("p", {}, _("The record is {file}.", { file: folder.nameOf(failure.record) })),
      failure.moves && h("p", {}, _("The shortest game found has {turns}, {players}.", length(failure))),
      h(
        "div",
        { class: "row" },
        source && replayButton(_("Step through it"), source),
        failure.is_inherited_claim && mend(_("That is intended"), _("✔ Noted in the file"), file, accept),
      ),
    ),
    failure.picture && h("img", { src: failure.picture, alt: _("The board where it stops") }),
  );
}

function gapLine(gap) {
  const quotation = gap.message.startsWith("this") && [": ", h("code", {}, gap.text)];
  return h("li", {}, folder.placeLink(gap), " ", prose(sentence(gap.message)), quotation);
}

function claimLine(claim) {
  const name = sentence(claim.name);
  const words = claim.reached
    ? _("{name}: in {turns}, {players}", { name, ...length(claim) })
    : _("{name}: not reached", { name });
  return h("li", {}, h("span", {}, words), claim.game && replayButton(_("Show me"), { text: claim.game }));
}

function verification({ headline, inconclusive, particulars, failures, gaps, reachable, problems }, file) {
  const hasFault = failures.some((failure) => failure.is_fault);
  const sign = hasFault ? "✖ " : !failures.length && !inconclusive && "✔ ";
  return report(
    h("h2", { role: "status" }, sign, headline),
    failures.map((failure) => failureCard(failure, file)),
    problemList(problems),
    reachable.length > 0 && [h("h3", {}, _("What can happen")), h("ul", { class: "claims" }, reachable.map(claimLine))],
    gaps.length > 0 && [h("h3", {}, _("What no game got to")), h("ul", {}, gaps.map(gapLine))],
    particulars.length > 0 && h("details", {}, h("summary", {}, _("How far it looked")), paragraphs(particulars)),
  );
}

function suggestion({ picture, sides, face, share }, file) {
  return h(
    "li",
    {},
    h("img", { class: "art", src: picture, alt: sides }),
    share !== null && h("small", {}, _("Fills {share} of them", { share: PERCENT.format(share) })),
    mend(_("Add this tile"), _("✔ Added"), file, { type: "fill gap", face }),
  );
}

function tileReport({ page: html, suggestions }, file) {
  const advice = folder.isMine(file)
    ? _("An added tile is in the file at once, and waits for you to save it.")
    : _("To add one, start a house rule or a tile set from this file.");
  return report(
    suggestions.length > 0 && [
      h("h2", {}, _("Tiles for the gaps that nothing fills")),
      h("p", { class: "hint" }, advice),
      h(
        "ul",
        { class: "tiles suggestions" },
        suggestions.map((each) => suggestion(each, file)),
      ),
    ],
    figures(_("The tile report"), html, true),
  );
}

const SHOW = {
  verify: verification,
  compare: (answer) =>
    report(
      verdict(answer.verdict),
      h(
        "div",
        { class: "row" },
        h("span", {}, _("Step through:")),
        answer.games.map(({ title, game }) => replayButton(title, { text: game })),
      ),
      figures(_("The comparison"), answer.page),
    ),
  balance: (answer) =>
    report(
      verdict(answer.verdict),
      answer.caveats.length > 0 && h("h3", {}, _("How far you can trust this")),
      paragraphs(answer.caveats),
      figures(_("The balance"), answer.page),
    ),
  sweep: (answer) => report(verdict(answer.verdict), figures(_("The sweep"), answer.page, true)),
  report: tileReport,
};

export function shownResult({ question, answer, file }) {
  if (answer.failed) return report(h("h2", {}, _("This cannot be tested yet")), problemList(answer.problems));
  return [paragraphs(answer.notices, { class: "notice" }), SHOW[question](answer, file)];
}
