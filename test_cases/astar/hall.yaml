kind: search
algorithm: astar
hint: >
  The values of h here are not whole numbers. If your search passes the other cases, check
  that it does not round them.
hint_for: [order]
layout: hall
heuristic: euclidean
