kind: weighted_astar
hint: >
  The first path that generates the goal is far too costly. When is it safe to stop?
hint_for: [too_costly, goal_on_generation]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 9]
    - [S, A, 1]
    - [A, G, 1]
  heuristic: {S: 2, A: 1, G: 0}
