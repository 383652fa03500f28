kind: search
algorithm: ucs
hint: >
  The start is already a goal here. The plan is then the empty list [], which is not the
  same as None.
hint_for: [missed_goal, past_goal, not_optimal, misses_goal]
graph:
  start: S
  goals: [S]
  edges:
    - [S, A]
    - [A, S]
