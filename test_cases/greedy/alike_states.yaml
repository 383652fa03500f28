kind: search
algorithm: greedy
hint: >
  These states differ, but have the same hash and print the same. Does your closed set hold
  the states themselves?
hint_for: [state_assumptions]
graph:
  start: S
  goals: [G]
  states: alike
  edges:
    - [S, A]
    - [A, G]
  heuristic: {S: 2, A: 1, G: 0}
