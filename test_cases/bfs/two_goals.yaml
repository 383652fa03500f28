kind: search
algorithm: bfs
hint: >
  There are two goals here. Stop at the first one that you reach.
hint_for: [past_goal]
graph:
  start: S
  goals: [F, G]
  edges:
    - [S, A]
    - [A, B]
    - [B, F]
    - [S, C]
    - [C, G]
