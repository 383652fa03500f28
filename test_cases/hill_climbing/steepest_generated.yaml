kind: hill_climbing
function: hill_climbing
hint: >
  At each yield, list the neighbours' values. Is there a move to make, and is it the best?
generate: {count: 120}
thorough: true
