kind: search
algorithm: ucs
hint: >
  The costs here are very large. If a large number stands for "not reached yet" in your
  code, use math.inf instead.
hint_for: [missed_goal]
layout: hedges
costs: stay_west
