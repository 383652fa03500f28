kind: search
algorithm: astar
hint: >
  The path through A is only a little cheaper, but that is enough.
hint_for: [costs_rounded]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 0.00004]
    - [S, A, 0.00001]
    - [A, G, 0.00001]
  heuristic: {S: 0, A: 0, G: 0}
