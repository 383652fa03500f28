kind: search
algorithm: ucs
hint: >
  Steps double in cost with each column. No path is too dear to count: use math.inf, not a
  large number.
layout: hedges
costs: stay_west
