kind: search
algorithm: bfs
hint: >
  There are two goals. The search ends at the nearer, whichever is listed first.
graph:
  start: S
  goals: [F, G]
  edges:
    - [S, A]
    - [A, B]
    - [B, F]
    - [S, C]
    - [C, G]
