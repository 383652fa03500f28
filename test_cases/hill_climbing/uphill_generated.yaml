kind: hill_climbing
function: stochastic_hill_climbing
hint: >
  Only a strictly higher neighbour will do, and the climb goes on while there is one.
generate: {count: 60}
thorough: true
