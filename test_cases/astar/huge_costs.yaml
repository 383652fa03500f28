kind: search
algorithm: astar
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 4e12]
    - [S, B, 1e12]
    - [B, A, 2e12]
    - [A, G, 1e12]
  heuristic: {S: 0, A: 1e12, B: 1e12, G: 0}
