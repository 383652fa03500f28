// CodeMirror, with a state for each file, so that each keeps its own cursor and its own undo.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { wrapping } from "./wrapping.js";

/** Tab indents. In the middle of a line it adds spaces there, as a beginner expects. */
function pressTab(view) {
  const { from, empty } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  if (!empty || !line.text.slice(0, from - line.from).trim()) return commands.indentMore(view);
  if (view.state.readOnly) return false;
  view.dispatch(view.state.replaceSelection("    "));
  return true;
}

const BASICS = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  commands.history(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  syntaxHighlighting(classHighlighter),
  wrapping,
  keymap.of([
    { key: "Tab", run: pressTab, shift: commands.indentLess },
    ...closeBracketsKeymap,
    ...commands.defaultKeymap,
    ...commands.historyKeymap,
    ...searchKeymap,
  ]),
];

/** The one change that turns `before` into `after` and leaves their common start and end alone. */
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export class Editor {
  /** The file that is open. */
  name = null;
  #states = new Map();
  #view;
  #work;
  #onEdit;

  constructor(parent, work, onEdit) {
    this.#view = new EditorView({ parent });
    this.#work = work;
    this.#onEdit = onEdit;
  }

  open(name) {
    if (name === this.name) return;
    if (this.name) this.#states.set(this.name, this.#view.state);
    this.name = name;
    this.#view.setState(this.#states.get(name) ?? this.#newState(name));
    this.refresh();
    const cursor = this.#view.state.selection.main.head;
    this.#view.dispatch({ effects: EditorView.scrollIntoView(cursor, { y: "center" }) });
  }

  /** Take over a change from elsewhere: from another tab, a zip, or starting again. */
  refresh() {
    const shown = this.#view.state.doc.toString();
    const text = this.#work.text(this.name);
    if (text === shown) return;
    this.#view.dispatch({
      changes: difference(shown, text),
      annotations: Transaction.remote.of(true),
    });
  }

  /** Put the cursor where the code of that line starts. */
  goToLine(number, position = "center") {
    const { doc } = this.#view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    const anchor = line.to - line.text.trimStart().length;
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: position, yMargin: 12 }),
    });
  }

  goToDefinition(name) {
    const lines = this.#view.state.doc.toString().split("\n");
    const definedBy = (line) => line.match(/^(?:def|class) +([^\s(:]+)/)?.[1];
    const index = lines.findIndex((line) => definedBy(line) === name);
    if (index >= 0) this.goToLine(index + 1, "start");
  }

  focus() {
    this.#view.focus();
  }

  /** Run one of CodeMirror's commands, for a screen with no keyboard. */
  run(command) {
    commands[command](this.#view);
    this.focus();
  }

  #newState(name) {
    const onUpdate = (update) => {
      const isOwnEdit = (one) => one.docChanged && !one.annotation(Transaction.remote);
      if (update.transactions.some(isOwnEdit)) this.#onEdit(name, update.state.doc.toString());
    };
    return EditorState.create({
      doc: this.#work.text(name),
      extensions: [
        BASICS,
        name.endsWith(".py") ? python() : [],
        EditorState.readOnly.of(this.#work.isGiven(name)),
        EditorView.contentAttributes.of({ "aria-label": name, "aria-describedby": "keys" }),
        EditorView.updateListener.of(onUpdate),
      ],
    });
  }
}
