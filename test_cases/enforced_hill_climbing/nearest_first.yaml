kind: enforced_hill_climbing
hint: >
  The goal is two actions away, but B has a lower h than S and is nearer. Which one does the
  first search find?
hint_for: [not_nearest]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, G]
    - [B, C]
    - [C, D]
    - [D, G]
  heuristic: {S: 3, A: 4, B: 2, C: 2, D: 1, G: 0}
