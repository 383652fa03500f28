kind: ida_star
hint: >
  The first round generates the goal, but by a costly edge. Is that path within the bound?
hint_for: [goal_over_bound, not_optimal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 5]
    - [S, A, 1]
    - [A, G, 2]
  heuristic: {S: 2, A: 2, G: 0}
