kind: search
algorithm: astar
hint: >
  A cheaper path to B is found after B was expanded. If your priority is g + h and the
  other cases pass, check that B is expanded again, so that the goal behind it gets cheaper too.
hint_for: [no_reopening, not_optimal]
points: 0.25
graph:
  start: S
  goals: [G]
  edges:
    - [S, B, 4]
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 4]
    - [S, G, 7]
  heuristic: {S: 0, A: 5, B: 0, G: 0}
