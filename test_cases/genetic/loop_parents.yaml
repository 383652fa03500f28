kind: genetic
function: genetic_algorithm
hint: >
  Draw both parents in proportion to their fitness, and a new cut for each pair.
boards: [22222223, 15863724, 87654311]
trials: 800
