kind: search
algorithm: dfs
hint: >
  No goal can be reached here. Go on until the frontier is empty, and then return None.
hint_for: [no_goal, gave_up]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, B]
    - [B, S]
    - [G, S]
