kind: heuristic
problem: food
hint: >
  With no dots left, return 0.
hint_for: [not_zero_at_goal]
layout: |
  %%%%%
  %P  %
  %%%%%
