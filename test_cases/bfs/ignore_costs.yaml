kind: search
algorithm: bfs
hint: >
  The plan with the fewest actions is the dearest here. Breadth-first search counts
  actions, not costs.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
    - [S, C, 9]
    - [C, G, 9]
