kind: hill_climbing
function: stochastic_hill_climbing
hint: >
  Draw among the higher neighbours, and not among their values. Three of the four are
  equally high.
values: [5, 5, 5, 1, 9]
reach: 3
starts: [3]
trials: 400
