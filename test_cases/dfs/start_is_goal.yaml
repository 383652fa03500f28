kind: search
algorithm: dfs
hint: >
  The start may already be a goal. The plan is then the empty list, which is not the same
  as None.
graph:
  start: S
  goals: [S]
  edges:
    - [S, A]
    - [A, S]
