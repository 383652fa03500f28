kind: search
algorithm: bfs
hint: >
  S, d, e, r, f, G is a plan, but not the shortest. All states of one depth come before
  any of the next.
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
