kind: search
algorithm: greedy
hint: >
  After A, the best state is B, which was generated earlier. Check two things: that each state
  has its own h as its priority, and that older states stay on the frontier.
hint_for: [order]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [C, G]
    - [B, G]
  heuristic: {S: 3, A: 1, B: 2, C: 5, G: 0}
