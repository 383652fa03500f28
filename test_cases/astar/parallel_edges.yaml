kind: search
algorithm: astar
hint: >
  Two actions lead from S to A, at different costs. The plan must name the cheaper one.
hint_for: [parallel_edges]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 3, bus]
    - [S, A, 1, walk]
    - [S, A, 2, tram]
    - [A, G, 1, walk]
  heuristic: {S: 1, A: 1, G: 0}
