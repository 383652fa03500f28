kind: search
algorithm: ucs
hint: >
  The first path that generates the goal is not the cheapest. When is it safe to stop?
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 10]
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
