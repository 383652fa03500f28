kind: ida_star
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
