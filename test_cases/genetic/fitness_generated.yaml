kind: genetic
function: fitness
hint: >
  Check the rows and both diagonals. A queen in between does not stop an attack.
generate: {count: 20}
thorough: true
