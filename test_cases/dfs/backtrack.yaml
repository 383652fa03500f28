kind: search
algorithm: dfs
hint: >
  The search may have to back out of dead ends. The plan must hold no action from a branch
  that was abandoned.
graph:
  start: S
  goals: [G]
  edges:
    - [S, G]
    - [S, A]
    - [S, B]
    - [B, A]
