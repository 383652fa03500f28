kind: genetic
function: genetic_algorithm
hint: >
  Mutate every child once, at the rate that you were given.
boards: [15863724, 15863724]
rate: 0.25
trials: 600
