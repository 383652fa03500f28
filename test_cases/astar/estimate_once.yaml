kind: search
algorithm: astar
hint: >
  The priority is g plus the h of this state. The h of earlier states is not a part of it.
hint_for: [heuristic_summed]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [A, B, 1]
    - [B, C, 1]
    - [C, G, 1]
    - [S, G, 5]
  heuristic: {S: 4, A: 3, B: 2, C: 1, G: 0}
