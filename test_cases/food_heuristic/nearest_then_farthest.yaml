kind: heuristic
problem: food
hint: >
  When two dots swap places as the nearest, anything measured from the nearest can jump.
layout: |
  %%%%%%%%%
  %.P .  .%
  %%%%%%%%%
