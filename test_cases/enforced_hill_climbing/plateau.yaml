kind: enforced_hill_climbing
hint: >
  No successor of S has a lower h. How far does the search have to look?
hint_for: [missed_goal, stops_at_local_minimum]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, S]
    - [A, B]
    - [B, C]
    - [C, G]
  heuristic: {S: 2, A: 2, B: 3, C: 1, G: 0}
