kind: search
algorithm: astar
hint: >
  A cheaper path to B turns up after B was expanded. Noting it is not enough: the goal
  behind B must get the saving too.
hint_for: [no_reopening, not_optimal]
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
