kind: genetic
function: genetic_algorithm
hint: >
  Mutate the child once, at the rate that you were given. If you breed two, do not keep
  the fitter mutant.
boards: [11111111]
rate: 0.125
trials: 400
