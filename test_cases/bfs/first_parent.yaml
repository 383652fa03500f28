kind: search
algorithm: bfs
hint: >
  B is generated twice, at two depths. The path that found it first is the one to keep.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [S, C]
    - [A, B]
    - [C, B]
    - [B, G]
