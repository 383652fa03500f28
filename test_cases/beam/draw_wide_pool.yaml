kind: beam
function: stochastic_beam_search
hint: >
  Draw from the whole pool in proportion to value, however small k is. Do not cut it down
  to its best states first.
values: [5, 6, 5, 7, 6, 5, 9, 6, 7, 5, 6, 5, 7]
reach: 6
starts: [6]
trials: 400
