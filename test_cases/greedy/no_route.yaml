kind: search
algorithm: greedy
hint: >
  No goal can be reached here. Go on until the frontier is empty, and then return None.
hint_for: [no_goal, gave_up]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, B]
    - [B, S]
    - [G, S]
  heuristic: {S: 2, A: 1, B: 1, G: 0}
