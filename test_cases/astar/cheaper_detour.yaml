kind: search
algorithm: astar
hint: >
  A cheaper path to B turns up while B waits on the frontier. When you compare the two
  paths, compare g with g, or f with f.
hint_for: [closed_on_insertion, not_optimal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, B, 3]
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
  heuristic: {S: 0, A: 0, B: 1, G: 0}
