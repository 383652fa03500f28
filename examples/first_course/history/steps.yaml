kind: steps
file: history.py
examples: history.History
runs:
  - |
    h = History('a')
    h.write('b')
    h.undo()
    h.write('c')
    h.redo()
generate: {count: 30, from: inputs.edits}
