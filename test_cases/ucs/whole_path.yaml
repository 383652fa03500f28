kind: search
algorithm: ucs
hint: >
  Each step through A is cheap, but they add up. The priority is the cost of the whole
  path.
hint_for: [step_cost_only]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 2]
    - [A, B, 2]
    - [B, C, 2]
    - [C, G, 2]
    - [S, D, 3]
    - [D, G, 3]
