kind: search
algorithm: bfs
hint: >
  B is generated twice, at two depths. Keep the path that found it first.
hint_for: [not_optimal]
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
