kind: hill_climbing
function: hill_climbing
hint: >
  Write down the values of the neighbours at the marked step. Compare the highest of them
  with the value of the current state.
hint_for: [stopped_early, no_stop, not_steepest]
generate: {count: 120}
thorough: true
