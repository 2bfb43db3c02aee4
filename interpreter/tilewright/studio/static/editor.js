import * as cm from "./codemirror.js";
import { languageSupport } from "./completion.js";
import { wordHelp } from "./help.js";
import { catalogue } from "./words.js";

const { _ } = catalogue("studio-design");

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = cm.StateEffect.define();
const WRITTEN = cm.Decoration.line({ class: "written" });

/** CodeMirror's own, in its panels for searching and for faults. */
const PHRASES = {
  Find: _("Find"),
  Replace: _("Replace"),
  next: _("next"),
  previous: _("previous"),
  all: _("all"),
  "match case": _("match case"),
  regexp: _("regexp"),
  "by word": _("by word"),
  replace: _("replace"),
  "replace all": _("replace all"),
  close: _("close"),
  "Go to line": _("Go to line"),
  go: _("go"),
  Completions: _("Completions"),
  Diagnostics: _("Diagnostics"),
  "No diagnostics": _("No diagnostics"),
};

/** The lines that something other than typing has just changed. */
const writtenLines = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(marks, change) {
    const starts = change.effects.find((effect) => effect.is(markLines))?.value;
    if (starts) return cm.Decoration.set(starts.map((start) => WRITTEN.range(start)));
    return change.docChanged ? cm.Decoration.none : marks;
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

/** The one stretch in which two texts differ. */
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export class Editor {
  isReplacing = false;

  constructor(parent, language, { ontype, knownNames }) {
    // Tab indents, as YAML needs. Escape and then Tab leaves the editor.
    const keys = [
      ...cm.completionKeymap,
      ...cm.defaultKeymap,
      ...cm.historyKeymap,
      ...cm.searchKeymap,
      ...cm.lintKeymap,
    ];
    this.extensions = [
      cm.lineNumbers(),
      cm.lintGutter(),
      cm.history(),
      cm.drawSelection(),
      cm.highlightActiveLine(),
      cm.bracketMatching(),
      cm.indentUnit.of("  "),
      languageSupport(language, knownNames),
      wordHelp(language, knownNames),
      writtenLines,
      cm.EditorState.phrases.of(PHRASES),
      cm.EditorView.lineWrapping,
      cm.keymap.of([...keys, cm.indentWithTab]),
      cm.EditorView.contentAttributes.of({
        "aria-label": _("The file's text"),
        spellcheck: "false",
        autocapitalize: "off",
      }),
      cm.EditorView.updateListener.of((update) => update.docChanged && !this.isReplacing && ontype()),
    ];
    this.view = new cm.EditorView({ parent });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  show(text, isReadOnly) {
    const extensions = [this.extensions, cm.EditorState.readOnly.of(isReadOnly)];
    this.view.setState(cm.EditorState.create({ doc: text, extensions }));
  }

  /** As an edit, so that it can be undone. It does not count as typing. */
  replace(text) {
    if (text === this.text) return;
    this.isReplacing = true;
    const earlier = new Set(this.text.split("\n"));
    const changes = difference(this.text, text);
    const starts = [...text.matchAll(/[^\n]+/g)].filter((line) => !earlier.has(line[0])).map((line) => line.index);
    const effects = [markLines.of(starts), cm.EditorView.scrollIntoView(starts.at(-1) ?? changes.from)];
    this.view.dispatch({ changes, effects });
    this.isReplacing = false;
  }

  /** The server counts characters from 1, and JavaScript counts two for an emoji. */
  offset(line, column) {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
  }

  goTo(line, column = 1) {
    const anchor = this.offset(line, column);
    this.view.dispatch({ selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  underline(problems) {
    const marks = problems.map(({ line, column, length, severity, message }) => ({
      from: this.offset(line, column),
      to: this.offset(line, column + length),
      severity,
      message,
    }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, marks));
  }
}
