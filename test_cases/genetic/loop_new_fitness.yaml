kind: genetic
function: genetic_algorithm
hint: >
  These two boards can have the child 11111111, whose fitness is 0. It can never be a
  parent while a fitter board is there. Work out the fitnesses again for each generation.
hint_for: [not_a_child]
boards: [11111112, 21111111]
generations: 2
trials: 200
