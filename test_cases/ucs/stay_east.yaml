kind: search
algorithm: ucs
hint: >
  Steps get cheaper towards the east, down to tiny fractions. Do not round costs.
layout: hedges
costs: stay_east
