kind: enforced_hill_climbing
hint: >
  The way from A leads back through S. Does the second search still count S as seen?
hint_for: [closed_set_shared]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, S]
    - [S, B]
    - [B, G]
  heuristic: {S: 2, A: 1, B: 3, G: 0}
