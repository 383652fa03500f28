kind: search
algorithm: greedy
hint: >
  A looks closer to the goal, though it is dear to reach. Greedy search goes by h alone.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 9]
    - [S, B, 1]
    - [A, G, 9]
    - [B, G, 1]
  heuristic: {S: 3, A: 1, B: 2, G: 0}
