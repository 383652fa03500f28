kind: genetic
function: select
hint: >
  Return one board, and not a list that holds it.
generate: {count: 15}
