kind: heuristic
problem: food
hint: >
  The dot that looks nearest changes from one cell to the next, and its true distance can
  jump.
layout: |
  %%%%%%
  %% . %
  %..%P%
  %%%%%%
