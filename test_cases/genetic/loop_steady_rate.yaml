kind: genetic
function: genetic_algorithm
hint: >
  Every child is mutated, and the rate is the same in every generation.
hint_for: [rate]
boards: [24748552]
rate: 0.5
generations: 8
trials: 150
