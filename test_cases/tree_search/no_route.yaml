kind: tree_search
strategy: dfs
hint: >
  Return None only when the frontier is empty.
hint_for: [gave_up]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, C]
    - [C, D]
    - [G, S]
