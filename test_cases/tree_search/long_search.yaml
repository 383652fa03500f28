kind: tree_search
strategy: ucs
hint: >
  This search is long. Do not limit its depth or its number of expansions.
hint_for: [gave_up]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 120]
    - [S, A, 1]
    - [S, A, 2]
    - [S, A, 3]
    - [A, B, 1]
    - [A, B, 2]
    - [A, B, 3]
    - [B, B, 1]
