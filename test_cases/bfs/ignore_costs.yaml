kind: search
algorithm: bfs
hint: >
  The plan with the fewest actions is the most expensive one here. Breadth-first search
  counts actions, not costs.
hint_for: [not_optimal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
    - [S, C, 9]
    - [C, G, 9]
