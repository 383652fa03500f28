kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  `starts` lists the states that draw() gives, in order. Follow each climb on paper:
  steepest ascent, with no sideways moves.
hint_for: [not_a_top, not_best]
generate: {count: 60}
thorough: true
