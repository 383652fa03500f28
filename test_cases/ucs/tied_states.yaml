kind: search
algorithm: ucs
hint: >
  A and B tie, and these states cannot be compared with <. What does your heap compare
  when two priorities are equal?
hint_for: [state_assumptions]
graph:
  start: S
  goals: [G]
  states: opaque
  edges:
    - [S, A, 1]
    - [S, B, 1]
    - [A, G, 2]
    - [B, G, 1]
