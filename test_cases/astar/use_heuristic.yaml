kind: search
algorithm: astar
hint: >
  A is cheap to reach, but its h says that it leads away from the goal. A* has no reason
  to expand it.
hint_for: [heuristic_left_out]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [S, B, 2]
    - [A, C, 1]
    - [C, G, 9]
    - [B, G, 2]
  heuristic: {S: 4, A: 9, B: 2, C: 9, G: 0}
