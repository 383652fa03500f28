kind: ids
hint: >
  Write down what each round expands. Every round begins again at the start.
hint_for: [no_rounds, bound, order]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [A, C]
    - [B, D]
    - [C, E]
    - [D, F]
    - [E, H]
    - [F, G]
