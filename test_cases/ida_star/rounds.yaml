kind: ida_star
hint: >
  Write down what each round expands. Every round begins again at the start.
hint_for: [no_rounds, bound, order]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 1]
    - [S, B, 2]
    - [A, C, 2]
    - [B, D, 2]
    - [C, E, 2]
    - [D, F, 2]
    - [E, H, 3]
    - [F, G, 1]
  heuristic: {S: 2, A: 1, B: 1, C: 1, D: 1, E: 1, F: 1, H: 1, G: 0}
