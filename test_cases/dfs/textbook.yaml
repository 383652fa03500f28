kind: search
algorithm: dfs
hint: >
  Several paths lead to the same states. Each must be expanded once, and the newest branch
  comes first.
graph:
  start: S
  goals: [G]
  edges:
    - [S, d]
    - [S, e]
    - [S, p]
    - [d, b]
    - [d, c]
    - [d, e]
    - [b, a]
    - [c, a]
    - [e, h]
    - [e, r]
    - [h, p]
    - [h, q]
    - [p, q]
    - [r, f]
    - [f, c]
    - [f, G]
