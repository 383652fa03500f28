kind: ids
hint: >
  Count the actions. Their costs play no part.
hint_for: [not_optimal]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [A, B, 1]
    - [B, G, 1]
    - [S, C, 9]
    - [C, G, 9]
