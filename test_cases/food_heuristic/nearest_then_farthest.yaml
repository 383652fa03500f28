kind: heuristic
problem: food
hint: >
  If you measure something from the nearest dot, it can jump when another dot becomes the
  nearest.
hint_for: [falls_too_fast]
layout: |
  %%%%%%%%%
  %.P .  .%
  %%%%%%%%%
