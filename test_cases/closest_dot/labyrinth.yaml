kind: closest_dot
hint: >
  A path exists, but it is long. Check that nothing limits the depth of your search.
hint_for: [missed_goal]
layout: labyrinth
