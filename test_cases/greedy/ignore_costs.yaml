kind: search
algorithm: greedy
hint: >
  A has the lowest h, though it is expensive to reach. Greedy search looks only at h.
hint_for: [wrong_frontier]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 9]
    - [S, B, 1]
    - [A, G, 9]
    - [B, G, 1]
  heuristic: {S: 3, A: 1, B: 2, G: 0}
