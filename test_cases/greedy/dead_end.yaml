kind: search
algorithm: greedy
hint: >
  The most promising state leads nowhere. The search must fall back on the rest of the
  frontier.
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, S]
    - [B, G]
  heuristic: {S: 2, A: 1, B: 3, G: 0}
