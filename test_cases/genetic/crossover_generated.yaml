kind: genetic
function: crossover
hint: >
  `cut` is the number of columns before the cut. Return both children.
hint_for: [crossover]
generate: {count: 30}
thorough: true
