kind: genetic
function: crossover
hint: >
  `cut` is the number of columns before the cut.
generate: {count: 30}
thorough: true
