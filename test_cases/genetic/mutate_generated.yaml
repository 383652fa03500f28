kind: genetic
function: mutate
hint: >
  Return the board, even if no column has changed.
generate: {count: 5}
thorough: true
