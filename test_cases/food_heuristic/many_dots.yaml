kind: heuristic
problem: food
hint: >
  If only some of the dots count, such as the nearest few, one step can change which ones
  count.
hint_for: [falls_too_fast]
layout: |
  %%%%%%%%%%%%%%%%%%%%%%
  %.      P ...........%
  %%%%%%%%%%%%%%%%%%%%%%
