kind: ida_star
hint: >
  The costs here are tiny, but they still differ. Do not round them.
hint_for: [not_optimal, too_costly]
graph:
  start: S
  goals: [G, H]
  edges:
    - [S, G, 0.00009]
    - [S, A, 0.00001]
    - [S, H, 0.00009]
    - [A, G, 0.00001]
  heuristic: {S: 0, A: 0, G: 0, H: 0}
