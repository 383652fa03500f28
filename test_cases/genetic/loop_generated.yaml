kind: genetic
function: genetic_algorithm
hint: >
  Each generation is bred from the one before it, and is just as large, even if that size
  is odd.
generate: {count: 40}
thorough: true
