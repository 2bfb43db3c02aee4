// Help for the word under the pointer, or at the cursor with F1.

import { activateHover, hoverTooltip, keymap } from "./codemirror.js";
import { keyAt, NAME } from "./completion.js";
import { h, prose, sentence } from "./dom.js";
import { placeLink } from "./files.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

const SIDES = { n: "north", e: "east", s: "south", w: "west" };
const fold = (word) => word.toLowerCase().replaceAll("-", "_");
const manualLink = (page) => h("a", { href: `#manual/${page}` }, _("In the manual"));

function wordAt(line, offset) {
  const found = [...line.text.matchAll(new RegExp(NAME.source, "gu"))];
  const word = found.find((each) => each.index <= offset && offset <= each.index + each[0].length);
  return word && { text: word[0], from: line.from + word.index, to: line.from + word.index + word[0].length };
}

/** Each meaning that the word has, as the parts of a paragraph. */
function meanings(word, key, language, known) {
  const named = (each) => fold(each.label) === fold(word);
  if (key.description) return [[prose(key.description), " ", manualLink("keys")]];
  const keyword = Object.hasOwn(language.glossary, fold(word)) && language.glossary[fold(word)];
  const sides = word.split("-").map((side) => SIDES[side.toLowerCase()]);
  const own = (known.glossary ?? []).filter(named);
  return [
    ...own.map((each) => [
      h("b", {}, `${sentence(each.noun)}. `),
      each.info && `${each.info} `,
      each.formula && [h("code", {}, each.formula), " "],
      placeLink(each),
    ]),
    ...(known.words ?? []).filter(named).map(({ detail }) => `A ${detail} of the tile set.`),
    ...(known.tiles ?? []).filter((id) => id === word).map(() => "A tile of the tile set."),
    keyword && [prose(keyword.info), " ", manualLink(keyword.page)],
    ...language.builtins.filter(named).map(({ info }) => [prose(info), " ", manualLink("builtins")]),
    ...language.properties.filter(named).map(({ info }) => prose(info)),
    word === word.toUpperCase() && sides.every(Boolean) && `The side to the ${sides.join(", and to the ")}.`,
  ].filter(Boolean);
}

export function wordHelp(language, knownNames) {
  function explain(view, position) {
    const { doc } = view.state;
    const line = doc.lineAt(position);
    const word = wordAt(line, position - line.from);
    if (!word || /(^|\s)#/.test(line.text.slice(0, word.from - line.from))) return null;
    const found = meanings(word.text, keyAt(doc, word, language), language, knownNames());
    const dom = h(
      "div",
      { class: "help", role: "tooltip" },
      found.map((meaning) => h("p", {}, meaning)),
    );
    return found.length ? { pos: word.from, end: word.to, create: () => ({ dom }) } : null;
  }
  const tooltip = hoverTooltip(explain, { hideOnChange: true });
  const run = (view) => {
    activateHover(view, view.state.selection.main.head, 1, { tooltip, until: (change) => Boolean(change.selection) });
    return true;
  };
  return [tooltip, keymap.of([{ key: "F1", run }])];
}
