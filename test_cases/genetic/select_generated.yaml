kind: genetic
function: select
hint: >
  Return a board of the population. A board with fitness 0 may be drawn only if all the
  fitnesses are 0.
hint_for: [not_selectable]
generate: {count: 15}
thorough: true
