kind: search
algorithm: greedy
hint: >
  The priority is the state's own h, not its parent's and not a sum along the path.
hint_for: [heuristic_summed, order]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [C, D]
    - [D, G]
    - [B, G]
  heuristic: {S: 6, A: 3, B: 5, C: 3, D: 3, G: 0}
