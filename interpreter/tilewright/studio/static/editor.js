import * as cm from "./codemirror.js";
import { languageSupport } from "./completion.js";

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
      cm.keymap.of([...keys, cm.indentWithTab]),
      cm.EditorView.contentAttributes.of({
        "aria-label": "The file's text",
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
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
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
