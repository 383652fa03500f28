kind: genetic
function: genetic_algorithm
hint: >
  Mutate every child exactly once, with the rate that you were given.
hint_for: [rate, no_mutation]
boards: [15863724, 15863724]
rate: 0.25
trials: 600
