kind: heuristic
problem: food
hint: >
  One walk along the row eats all these dots.
hint_for: [distances_summed]
layout: |
  %%%%%%%
  %P ...%
  %%%%%%%
