kind: search
algorithm: dfs
hint: >
  Depth-first search follows one branch to its end before it starts the other. Which entry
  leaves your frontier next?
hint_for: [order, wrong_frontier]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, D]
    - [C, E]
    - [D, F]
    - [E, G]
    - [F, G]
