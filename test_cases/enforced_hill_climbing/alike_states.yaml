kind: enforced_hill_climbing
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, C]
    - [C, G]
  heuristic: {S: 3, A: 2, B: 2, C: 1, G: 0}
  states: alike
