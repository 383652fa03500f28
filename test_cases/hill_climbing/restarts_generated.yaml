kind: hill_climbing
function: random_restart_hill_climbing
hint: >
  `starts` lists what draw() gives, in order. Follow each climb to its end on paper.
generate: {count: 60}
thorough: true
