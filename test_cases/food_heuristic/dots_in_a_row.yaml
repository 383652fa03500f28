kind: heuristic
problem: food
hint: >
  One walk eats all these dots. A sum of the distances to each counts the same moves many
  times.
layout: |
  %%%%%%%
  %P ...%
  %%%%%%%
