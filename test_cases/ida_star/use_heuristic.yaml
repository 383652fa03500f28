kind: ida_star
hint: >
  The heuristic shows that A leads away from the goal. Is its g + h ever within the bound?
hint_for: [bound, bound_without_heuristic]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [S, B, 2]
    - [A, C, 1]
    - [B, G, 2]
  heuristic: {S: 4, A: 6, B: 2, C: 5, G: 0}
