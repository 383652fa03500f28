kind: genetic
function: genetic_algorithm
hint: >
  Make each generation from the generation just before it. It must have the same size,
  even if that size is odd.
hint_for: [not_a_child, population_size]
generate: {count: 40}
thorough: true
