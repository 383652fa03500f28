kind: dominance
hint: >
  Compare the two heuristics at one state at a time. A witness is a state where a is
  strictly lower than b, so a state where they are equal is not one.
hint_for: [false_witness]
function: dominance_witness
heuristics:
  - [1, 5, 2, 0]
  - [2, 3, 2, 0]
  - [0, 0, 0, 0]
