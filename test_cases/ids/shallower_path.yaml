kind: ids
hint: >
  Two paths lead to C. If a round takes the longer one first, what happens when it comes to
  C again?
hint_for: [closed_set_hides_path]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, B]
    - [S, E]
    - [A, D]
    - [D, C]
    - [B, C]
    - [E, F]
    - [F, C]
    - [C, H]
    - [H, G]
