kind: search
algorithm: ucs
hint: >
  A path exists, but it is long. If your search passes the small cases, check that nothing
  limits its depth or its number of steps.
hint_for: [missed_goal]
layout: labyrinth
