kind: search
algorithm: ucs
hint: >
  The steps here cost tiny fractions. If your search passes the other cases, check that it
  does not round costs.
hint_for: [not_optimal, order]
layout: hedges
costs: stay_east
