kind: search
algorithm: ucs
hint: >
  Going round S and A costs nothing. A path that is only as cheap as a known one is no
  reason to queue a state again.
hint_for: [requeued_at_equal_cost]
graph:
  start: S
  goals: [G]
  edges:
    - [S, A, 0]
    - [A, S, 0]
    - [S, G, 1]
