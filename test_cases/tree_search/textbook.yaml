kind: tree_search
strategy: bfs
hint: >
  Two paths lead to e, so the tree has two nodes for it, and each has its own children.
hint_for: [closed_set]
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
