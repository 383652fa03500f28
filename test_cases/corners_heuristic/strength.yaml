kind: heuristic_strength
problem: corners
hint: >
  Pacman must visit every corner that is left, and not only the farthest one. What would
  that cost if there were no walls?
hint_for: [weak, trivial]
# It is its own mirror image along a diagonal, so that x and y count alike.
layout: quadrangle
tiers:
  - {at_most: 2200, points: 1}
  - {at_most: 1450, points: 2}
