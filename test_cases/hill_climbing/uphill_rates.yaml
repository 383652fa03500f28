kind: hill_climbing
function: stochastic_hill_climbing
hint: >
  Collect all the strictly higher neighbours, and then draw one of them evenly.
values: [2, 9, 1, 2, 3, 0, 4]
reach: 3
starts: [3]
trials: 2000
