kind: heuristic_strength
problem: food
hint: >
  Use true maze distances, and count the way between the dots as well as the way to them.
hint_for: [weak, trivial]
layout: grove
tiers:
  - {at_most: 6150, points: 0}
  - {at_most: 5700, points: 1}
  - {at_most: 4800, points: 2}
  - {at_most: 3790, points: 3}
