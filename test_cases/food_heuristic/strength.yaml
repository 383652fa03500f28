kind: heuristic_strength
problem: food
hint: >
  Use true maze distances. Count the way between the dots as well as the way to the first
  one.
hint_for: [weak, trivial]
layout: orchard
tiers:
  - {at_most: 13000, points: 1}
  - {at_most: 6000, points: 2}
  - {at_most: 1000, points: 3}
