kind: genetic
function: genetic_algorithm
hint: >
  These two can have the child 11111111, whose fitness is 0. It is kept as often as any
  other child, but is never a parent beside a fitter board. So keep children without
  looking at them, each at most once, and work out the fitnesses anew for each generation.
boards: [11111112, 21111111]
generations: 2
trials: 200
