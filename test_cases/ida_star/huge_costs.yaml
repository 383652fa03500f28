kind: ida_star
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 4e12]
    - [S, B, 1e12]
    - [S, C, 5e12]
    - [B, A, 1e12]
    - [A, G, 1e12]
    - [C, G, 1e12]
  heuristic: {S: 0, A: 1e12, B: 1e12, C: 1e12, G: 0}
