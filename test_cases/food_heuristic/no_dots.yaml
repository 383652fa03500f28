kind: heuristic
problem: food
hint: >
  With no dots left the state is a goal, and h is 0. Mind min and max of nothing.
layout: |
  %%%%%
  %P  %
  %%%%%
