kind: heuristic
problem: corners
hint: >
  From near the middle of a long room, the nearest corner is not always the best one to
  start with.
hint_for: [nearest_chain]
layout: |
  %%%%%%%%
  %.    .%
  %      %
  %      %
  %. P  .%
  %%%%%%%%
