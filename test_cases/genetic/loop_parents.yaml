kind: genetic
function: genetic_algorithm
hint: >
  Work out the fitnesses anew for each generation. Draw both parents by them, and a new
  cut for each pair.
boards: [22222223, 15863724, 87654311]
generations: 2
trials: 800
