kind: ids
hint: >
  The start is a goal here. What is the plan?
hint_for: [misses_goal, missed_goal, not_optimal, past_goal, too_costly]
graph:
  start: S
  goals: [S]
  edges:
    - [S, A]
    - [A, S]
