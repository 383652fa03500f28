kind: search
algorithm: astar
hint: >
  The first path that generates the goal is not the cheapest. When is it safe to stop?
hint_for: [goal_on_generation]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 2]
    - [S, B, 2]
    - [A, G, 2]
    - [B, G, 3]
  heuristic: {S: 3, A: 2, B: 1, G: 0}
