kind: tree_search
strategy: dfs
hint: >
  Here the priority is minus the depth. Return None only when every path has been followed
  to its end.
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
