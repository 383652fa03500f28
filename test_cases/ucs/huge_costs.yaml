kind: search
algorithm: ucs
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 4e12]
    - [S, B, 1e12]
    - [B, A, 2e12]
    - [A, G, 1e12]
