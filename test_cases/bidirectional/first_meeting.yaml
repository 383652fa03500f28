kind: bidirectional
hint: >
  There is a route of three actions, and two of four. Which one do your two sides meet on
  first?
hint_for: [not_optimal, first_meeting]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A]
    - [S, D]
    - [S, H]
    - [A, B]
    - [B, C]
    - [C, G]
    - [D, E]
    - [E, G]
    - [H, I]
    - [I, J]
    - [J, G]
