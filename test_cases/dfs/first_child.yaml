kind: search
algorithm: dfs
hint: >
  The goal is the first of two successors. The plan must lead to the state that passed the
  goal test, not to the last one generated.
hint_for: [misses_goal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G]
    - [S, A]
