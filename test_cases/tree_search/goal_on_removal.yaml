kind: tree_search
strategy: ucs
hint: >
  Test for a goal when a node leaves the frontier, and not when it is generated.
hint_for: [goal_on_generation]
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 5]
    - [S, A, 1]
    - [A, G, 1]
