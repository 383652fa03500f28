kind: heuristic
problem: food
hint: >
  If you choose a dot by one kind of distance and then measure it by another kind, the value
  can jump when the choice changes.
hint_for: [falls_too_fast]
layout: |
  %%%%%%
  %% . %
  %..%P%
  %%%%%%
