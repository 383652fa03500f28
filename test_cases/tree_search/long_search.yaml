kind: tree_search
strategy: ucs
hint: >
  Nine paths reach B, and each goes round its loop until that costs more than the way to
  G. Expand every node in its turn, with no cap on the depth or the number of expansions.
graph:
  start: S
  goals: [G]
  edges:
    - [S, G, 120]
    - [S, A, 1]
    - [S, A, 2]
    - [S, A, 3]
    - [A, B, 1]
    - [A, B, 2]
    - [A, B, 3]
    - [B, B, 1]
