kind: search
algorithm: astar
hint: >
  B gets cheaper twice. A state may be reopened any number of times.
hint_for: [no_reopening, not_optimal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, B, 4]
    - [S, A, 1]
    - [S, C, 1]
    - [A, B, 2]
    - [C, B, 1]
    - [B, G, 5]
  heuristic: {S: 0, A: 4, C: 6, B: 0, G: 0}
