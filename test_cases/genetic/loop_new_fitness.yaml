kind: genetic
function: genetic_algorithm
hint: >
  These two can have the child 11111111, whose fitness is 0. Work out the fitnesses anew
  for each generation.
boards: [11111112, 21111111]
generations: 2
trials: 200
