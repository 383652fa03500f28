kind: closest_dot
hint: >
  A long way with many loops. The path must be a shortest one, not just any.
layout: labyrinth
