// CodeMirror, set up for Python, with a mark for the line of an exception.

import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";

/** @import { StateEffectType } from "@codemirror/state" */

/** @type {StateEffectType<number | null>} Its value is where the line starts. */
const markFault = StateEffect.define();

/** The mark lasts until the next edit. */
const faultMark = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((effect) => effect.is(markFault));
    if (!effect) return transaction.docChanged ? Decoration.none : marks;
    if (effect.value === null) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "faulty-line" }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Scrolls so that the function `search` is in view, with some lines below it.
 * @param {string} text
 */
function showSearch(text) {
  const position = Math.max(0, text.indexOf("def search"));
  return EditorView.scrollIntoView(position, { yMargin: 170 });
}

export class Editor {
  #view;

  /**
   * @param {object} options
   * @param {HTMLElement} options.parent
   * @param {string} options.text
   * @param {(before: string, deleted: number) => void} options.onChange Hears of the text
   *   before an edit, and how many of its characters the edit took away.
   * @param {() => void} options.onSubmit Called for Ctrl+Enter.
   */
  constructor({ parent, text, onChange, onSubmit }) {
    const submit = () => {
      onSubmit();
      return true;
    };
    const extensions = [
      basicSetup,
      python(),
      EditorView.lineWrapping,
      indentUnit.of("    "),
      // The colours are in the style sheet, which has them for light and dark.
      syntaxHighlighting(classHighlighter),
      Prec.high(keymap.of([{ key: "Mod-Enter", run: submit }])),
      keymap.of([indentWithTab]),
      faultMark,
      EditorView.contentAttributes.of({ "aria-label": "Your search, in Python" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        let deleted = 0;
        update.changes.iterChangedRanges((from, to) => (deleted += to - from));
        onChange(update.startState.doc.toString(), deleted);
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions, scrollTo: showSearch(text) });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The editor's own undo takes this back as one step. */
  set text(text) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
    });
    this.#view.dispatch({ effects: showSearch(this.text) });
  }

  /** @param {number | null} line */
  markFault(line) {
    if (line === null) {
      this.#view.dispatch({ effects: markFault.of(null) });
      return;
    }
    const { from } = this.#line(line);
    const scroll = EditorView.scrollIntoView(from, { y: "nearest", yMargin: 60 });
    this.#view.dispatch({ effects: [markFault.of(from), scroll] });
  }

  /** @param {number} line */
  goToLine(line) {
    const { to } = this.#line(line);
    const scroll = EditorView.scrollIntoView(to, { y: "center" });
    this.#view.dispatch({ selection: { anchor: to }, effects: scroll });
    this.#view.focus();
  }

  /** @param {number} number The text may have become shorter since it was run. */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
