kind: heuristic_strength
problem: corners
hint: >
  Every corner that is left must be visited, and not just the farthest. What would that
  cost with no walls?
layout: four_towers
tiers:
  - {at_most: 2200, points: 1}
  - {at_most: 1600, points: 2}
