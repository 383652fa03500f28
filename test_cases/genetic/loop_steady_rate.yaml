kind: genetic
function: genetic_algorithm
hint: >
  The rate of mutation is the same in every generation.
boards: [24748552]
rate: 0.5
generations: 8
trials: 150
