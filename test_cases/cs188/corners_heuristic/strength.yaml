kind: heuristic_strength
problem: corners
hint: >
  Every corner that is left must be visited, and not just the farthest. What would that
  cost with no walls?
hint_for: [weak, trivial]
layout: cloister
tiers:
  - {at_most: 950, points: 1}
  - {at_most: 790, points: 2}
  - {at_most: 580, points: 3}
