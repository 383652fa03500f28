kind: search
algorithm: astar
hint: >
  This heuristic is admissible but not consistent, so C is expanded before its cheapest
  path is known. What must happen when that path turns up?
hint_for: [no_reopening]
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
