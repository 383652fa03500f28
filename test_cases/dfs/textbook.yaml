kind: search
algorithm: dfs
hint: >
  The successors of the state that was expanded last must leave the frontier first.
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
