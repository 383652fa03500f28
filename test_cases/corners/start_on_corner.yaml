kind: corners_problem
hint: >
  Pacman starts on a corner, which counts as visited before he moves.
hint_for: [start_corner]
layout: |
  %%%%%
  %. .%
  %   %
  %P .%
  %%%%%
