kind: hill_climbing
function: stochastic_hill_climbing
hint: >
  All four neighbours are higher, so each has a chance of 25%. It makes no difference that
  three of them have the same value.
hint_for: [rate]
values: [5, 5, 5, 1, 9]
reach: 3
starts: [3]
trials: 400
