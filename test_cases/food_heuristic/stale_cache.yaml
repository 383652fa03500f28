kind: heuristic
problem: food
hint: >
  Pacman comes back to the same cell with fewer dots left. A cache must be keyed by all
  that its value depends on.
layout: |
  %%%%%%
  %%. .%
  % P %%
  %%%  %
  %%%%%%
