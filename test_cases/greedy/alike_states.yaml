kind: search
algorithm: greedy
hint: >
  These states differ, but have the same hash and print the same. Do your sets and dictionaries
  hold the states themselves?
hint_for: [state_assumptions]
# B is neither first nor last, so no tie-break hides estimates that are remembered by text.
graph:
  start: S
  goals: [G]
  states: alike
  edges:
    - [S, A]
    - [S, B]
    - [S, C]
    - [B, G]
  heuristic: {S: 2, A: 3, B: 1, C: 3, G: 0}
