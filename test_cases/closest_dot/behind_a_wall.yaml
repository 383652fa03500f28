kind: closest_dot
hint: >
  The dot that looks nearest is behind a wall. Closest means fewest moves.
hint_for: [farther_dot]
layout: |
  %%%%%%%%
  %.%P  .%
  %   %%%%
  %%%%%%%%
