kind: weighted_astar
hint: >
  A cheaper path to B turns up while B is still on the frontier. What happens to it?
hint_for: [too_costly, closed_on_insertion]
graph:
  start: S
  goals: [G]
  edges:
    - [S, B, 9]
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
  heuristic: {S: 3, A: 2, B: 1, G: 0}
