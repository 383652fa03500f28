kind: heuristic
problem: corners
hint: >
  One move brings Pacman closer to several corners at once. A sum of distances counts that
  move more than once.
layout: courtyard
