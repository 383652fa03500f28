kind: beam
function: stochastic_beam_search
hint: >
  The pool has 12 states, and k is 1. Every one of the 12 has a chance to be drawn, even
  the lowest.
hint_for: [rate]
values: [5, 6, 5, 7, 6, 5, 9, 6, 7, 5, 6, 5, 7]
reach: 6
starts: [6]
trials: 400
