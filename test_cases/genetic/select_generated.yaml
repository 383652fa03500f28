kind: genetic
function: select
hint: >
  Return one board, and not a list that holds it. A board of fitness 0 is drawn only if
  the total is exactly 0.
generate: {count: 15}
thorough: true
