kind: genetic
function: select
hint: >
  Each board is listed twice, with different fitnesses. The chance of population[i] comes
  from fitnesses[i].
hint_for: [rate]
boards: [24748552, 24748552, 32752411, 32752411]
fitnesses: [1, 7, 2, 0]
trials: 300
