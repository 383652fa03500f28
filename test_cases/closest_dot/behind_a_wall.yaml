kind: closest_dot
hint: >
  The dot that looks nearest is behind a wall. Closest means fewest moves.
layout: |
  %%%%%%%%
  %.%P  .%
  %   %%%%
  %%%%%%%%
