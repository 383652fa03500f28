kind: bidirectional
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, C]
    - [C, G]
  states: alike
