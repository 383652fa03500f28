kind: tree_search
strategy: astar
hint: >
  This heuristic is admissible but not consistent. C leaves the frontier twice, and only
  its second path is the cheapest.
hint_for: [closed_set]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [S, B, 1]
    - [A, C, 1]
    - [B, C, 2]
    - [C, G, 3]
  heuristic: {S: 2, A: 4, B: 1, C: 1, G: 0}
