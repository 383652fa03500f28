kind: enforced_hill_climbing
hint: >
  The climb moves to A, and no lower h can be reached from there. The result is then None.
hint_for: [not_nearest, budget, wrong_result]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [C, A]
    - [B, G]
  heuristic: {S: 2, A: 1, B: 3, C: 1, G: 0}
