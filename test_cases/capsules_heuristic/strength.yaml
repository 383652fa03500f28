kind: heuristic_strength
hint: >
  Pacman must walk to a capsule, and from there to all the dots. What would just two of the
  dots cost?
hint_for: [weak]
problem: electives.CapsuleProblem
function: electives.capsule_heuristic
layout: cellar
tiers:
  - {at_most: 2000, points: 1}
  - {at_most: 400, points: 2}
