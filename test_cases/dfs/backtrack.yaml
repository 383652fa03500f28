kind: search
algorithm: dfs
hint: >
  The search must back out of a dead end here. The plan must not keep any action from a
  branch that the search has left.
hint_for: [illegal_action]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G]
    - [S, A]
    - [S, B]
    - [B, A]
