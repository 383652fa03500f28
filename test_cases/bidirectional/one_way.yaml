kind: bidirectional
hint: >
  Each edge leads one way only. A predecessor comes with the action that leads forwards from
  it.
hint_for: [illegal_action, second_half_reversed]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [A, B]
    - [B, C]
    - [C, D]
    - [D, E]
    - [E, G]
    - [G, S]
