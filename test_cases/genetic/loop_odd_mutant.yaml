kind: genetic
function: genetic_algorithm
hint: >
  The population has only one board, so each generation is one child. Mutate it once, and
  keep it whether it got better or worse.
hint_for: [rate]
boards: [11111111]
rate: 0.125
trials: 400
