kind: search
algorithm: ucs
hint: >
  No number is large enough to stand for "not reached yet". Use math.inf, or leave the
  state out.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 4e12]
    - [S, B, 1e12]
    - [B, A, 2e12]
    - [A, G, 1e12]
