kind: hill_climbing
function: stochastic_hill_climbing
hint: >
  Move only to a neighbour whose value is greater than the current value. Stop only when
  there is no such neighbour.
hint_for: [not_uphill, stopped_early, no_stop]
generate: {count: 60}
thorough: true
