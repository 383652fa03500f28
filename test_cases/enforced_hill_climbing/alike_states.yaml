kind: enforced_hill_climbing
# Only on a plateau does a breadth-first search get far enough to use its closed set.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, C]
    - [C, G]
  heuristic: {S: 1, A: 1, B: 1, C: 1, G: 0}
  states: alike
