// A long line wraps below its own start, because in Python the indentation is the meaning.

import { Decoration, EditorView } from "@codemirror/view";

const MAX_COLUMNS = 32;

function indents(view) {
  const { doc } = view.state;
  const decorations = [];
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number += 1) {
    const line = doc.line(number);
    const columns = Math.min(line.text.match(/^ */)[0].length + 2, MAX_COLUMNS);
    const style = `padding-left: calc(${columns}ch + 6px); text-indent: -${columns}ch`;
    decorations.push(Decoration.line({ attributes: { style } }).range(line.from));
  }
  return Decoration.set(decorations);
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(indents)];
