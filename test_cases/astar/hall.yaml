kind: search
algorithm: astar
hint: >
  Straight-line distances are not whole numbers, and many are close. Do not round them.
layout: hall
heuristic: euclidean
