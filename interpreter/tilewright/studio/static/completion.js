// Highlighting and completion. Every word comes from the language's own tables, by way of the server.

import {
  autocompletion,
  currentCompletions,
  EditorView,
  HighlightStyle,
  StreamLanguage,
  selectedCompletionIndex,
  setSelectedCompletion,
  syntaxHighlighting,
  tags,
} from "./codemirror.js";

export const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*(?:-[\p{L}_][\p{L}\p{M}\p{N}_]*)*/u;
const KEY = /^(?:new )?([^\s:#"{[][^:#"]*?)\s*:(?:\s|$)/;
const indentOf = (text) => text.search(/\S|$/);

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "#7a4a00", fontWeight: "600" },
  { tag: tags.keyword, color: "#8b2f8f" },
  { tag: tags.standard(tags.variableName), color: "#005f9e" },
  { tag: tags.number, color: "#a33a00" },
  { tag: tags.string, color: "#2d6a2d" },
  { tag: tags.comment, color: "#6b655a", fontStyle: "italic" },
]);

function restOfLine(stream, style) {
  stream.skipToEnd();
  return style;
}

function highlighter(language) {
  const keywords = new Set(language.keywords);
  const builtins = new Set(language.builtins.map((builtin) => builtin.label));
  return StreamLanguage.define({
    // `below` is the indent of the key whose value is being read, and `isProse` whether that is a sentence.
    startState: () => ({ below: Infinity, isProse: false }),
    languageData: { commentTokens: { line: "#" } },
    token(stream, state) {
      const startsLine = stream.pos === indentOf(stream.string);
      if (stream.eatSpace()) return null;
      if (stream.peek() === "#" && (startsLine || stream.string[stream.pos - 1] === " "))
        return restOfLine(stream, "comment");
      if (startsLine && stream.pos <= state.below) {
        const key = stream.match(KEY);
        const hasValue = key && /^\s*[^\s#]/.test(stream.string.slice(stream.pos));
        state.below = hasValue ? indentOf(stream.string) : Infinity;
        state.isProse = Boolean(hasValue) && /^(says|rulebook|tileset|record)$/.test(key[1]);
        if (key) return "propertyName";
      }
      if (state.isProse) return restOfLine(stream, "string");
      if (stream.match(/^says: [^"{},]+/) || stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^\d+/)) return "number";
      const word = stream.match(new RegExp(`^${NAME.source}`, "u"))?.[0].toLowerCase();
      if (!word) stream.next();
      return keywords.has(word) ? "keyword" : builtins.has(word) ? "variableName.standard" : null;
    },
  });
}

/** The keys that lead to a line, and whether it lies inside the last one's value. */
function keysAbove(doc, number, indent) {
  let keys = [];
  let isInValue = false;
  for (let above = number - 1; above > 0 && indent > 0; above--) {
    const text = doc.line(above).text;
    if (!/^\s*(#|$)/.test(text) && indentOf(text) < indent) {
      indent = indentOf(text);
      const key = text.trim().match(KEY);
      const hasValue = !key || /^[^#]/.test(text.trim().slice(key[0].length).trim());
      keys = [...(key ? [key[1].replace(/\s*\(.*/, "").toLowerCase()] : []), ...(hasValue ? [] : keys)];
      isInValue ||= hasValue;
    }
  }
  return { keys, isInValue };
}

const variants = (schema) => (schema ? (schema.anyOf?.flatMap(variants) ?? [schema]) : []);
const within = (schemas, key) =>
  schemas.flatMap((schema) => variants(schema.properties?.[key] ?? schema.additionalProperties));
const plain = (labels, type) => (labels ?? []).map((label) => ({ label, type }));

const kindOf = (doc) =>
  doc
    .sliceString(0, 4000)
    .match(/^(rulebook|tileset|record)\s*:/im)?.[1]
    .toLowerCase() ?? "rulebook";

/** If the word is part of a key that the language fixes, that key's schema. Otherwise an empty one. */
export function keyAt(doc, word, language) {
  const line = doc.lineAt(word.from);
  const { keys, isInValue } = keysAbove(doc, line.number, indentOf(line.text));
  const first = line.text.trimStart().match(KEY);
  if (isInValue || !first) return {};
  const isFirst = word.to - line.from <= indentOf(line.text) + first[0].length;
  const before = line.text.slice(0, word.from - line.from).match(/[{,] *([a-z ]*)$/);
  const after = line.text.slice(word.from - line.from).match(/^([a-z ]+):/);
  if (!isFirst && !(before && after)) return {};
  const path = isFirst ? keys : [...keys, first[1].toLowerCase()];
  const key = isFirst ? first[1].toLowerCase() : before[1] + after[1];
  const schemas = path.reduce(within, [language.schemas[kindOf(doc)]]);
  return schemas.map((schema) => schema.properties?.[key]).find((schema) => schema?.description) ?? {};
}

function keyOptions(schemas, path, language, known) {
  const fixed = schemas.flatMap((schema) => Object.entries(schema.properties ?? {}));
  const options = fixed.map(([label, { description }]) => ({ label, info: description }));
  const inherited =
    path === "waive" ? language.properties : plain(path === "tiles" ? known.tiles : known.entries?.[path]);
  return [...options, ...(options.length ? [] : inherited)].map((each) => ({
    ...each,
    apply: `${each.label}: `,
    type: "property",
  }));
}

function valueOptions(schemas, key, language, known, kind) {
  const choices = schemas.flatMap((schema) => schema.enum ?? schema.examples ?? []);
  if (choices.length) return plain(choices, "enum");
  if (key === "when") return plain(known.events, "enum");
  if (key === "waive") return language.properties;
  if (["says", "rulebook", "tileset", "record", "extends"].includes(key)) return [];
  const words = (known.words ?? []).map((word) => ({ ...word, type: "constant" }));
  if (kind !== "rulebook")
    return [...words, ...plain(known.tiles, "constant"), ...plain(known.entries?.actions, "function")];
  const names = (known.names ?? []).filter((name) => !words.some((word) => word.label === name.label));
  return [
    ...words,
    ...names.map((name) => ({ ...name, type: "variable" })),
    ...language.builtins.map((builtin) => ({ ...builtin, type: "function" })),
    ...plain(language.keywords, "keyword"),
  ];
}

/** `knownNames` gives the names from the latest check of the file that passed. */
export function languageSupport(language, knownNames) {
  let wasAskedFor = false;
  function complete(context) {
    wasAskedFor = context.explicit;
    const { doc } = context.state;
    const line = doc.lineAt(context.pos);
    const before = line.text.slice(0, context.pos - line.from);
    const word = context.matchBefore(/[\w\u00c0-\uffff-]*/);
    if (/(^|\s)#/.test(before) || (!context.explicit && !/^\p{L}/u.test(word.text))) return null;
    const kind = kindOf(doc);
    const { keys, isInValue } = keysAbove(doc, line.number, indentOf(before));
    const own = !isInValue && before.trimStart().match(KEY);
    const path = own ? [...keys, own[1].toLowerCase()] : keys;
    const schemas = path.reduce(within, [language.schemas[kind]]);
    const known = knownNames();
    if (!own && !isInValue && path[0] !== "turns") {
      return { from: line.from + indentOf(before), options: keyOptions(schemas, path.join("/"), language, known) };
    }
    const from = own && path.at(-1) === "when" ? line.from + indentOf(before) + own[0].length : word.from;
    return { from, options: valueOptions(schemas, path.at(-1), language, known, kind) };
  }
  // A list that opens by itself has nothing selected, so Enter makes a new line. Ctrl+Space selects the first word.
  const selectIfAskedFor = EditorView.updateListener.of(({ state, view }) => {
    if (wasAskedFor && currentCompletions(state).length && selectedCompletionIndex(state) === null) {
      wasAskedFor = false;
      view.dispatch({ effects: setSelectedCompletion(0) });
    }
  });
  const completion = autocompletion({ override: [complete], icons: false, selectOnOpen: false });
  return [highlighter(language), syntaxHighlighting(colours), completion, selectIfAskedFor];
}
