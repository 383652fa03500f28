kind: weighted_astar
hint: >
  Work out g + 2 * h for A and for B. Plain A* would choose the other one.
hint_for: [order, weight_ignored, weight_on_cost]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [S, B, 4]
    - [A, G, 3]
    - [B, G, 1]
  heuristic: {S: 4, A: 3, B: 1, G: 0}
