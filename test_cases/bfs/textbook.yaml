kind: search
algorithm: bfs
hint: >
  Expand all the states of one depth before any state of the next depth.
hint_for: [order, wrong_frontier]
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
