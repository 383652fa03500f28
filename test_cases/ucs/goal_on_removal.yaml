kind: search
algorithm: ucs
hint: >
  The first path that generates the goal is not the cheapest. When is it safe to stop?
hint_for: [goal_on_generation]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 10]
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
