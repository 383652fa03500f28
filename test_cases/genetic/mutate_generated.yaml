kind: genetic
function: mutate
hint: >
  Return a board of 8 rows, even if no column has changed.
hint_for: [wrong_result]
generate: {count: 5}
thorough: true
