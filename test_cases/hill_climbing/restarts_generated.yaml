kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  `starts` lists the states that draw() gives, in order. Follow each climb on paper:
  steepest ascent, with no sideways moves. Then check how you keep the best state so far. A
  state can be 0, which counts as false, so test for "none yet" with `is None`.
hint_for: [not_a_top, not_best]
generate: {count: 60}
thorough: true
