kind: heuristic
problem: food
hint: >
  Pacman can come back to the same cell with fewer dots left. The key of a cache must hold
  everything that the value depends on.
hint_for: [history]
layout: |
  %%%%%%
  %%. .%
  % P %%
  %%%  %
  %%%%%%
