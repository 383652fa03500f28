kind: hill_climbing
function: hill_climbing
hint: >
  Look at every neighbour before you move. The first that is higher need not be the
  highest.
values: [3, 6, 1, 4, 2, 0]
reach: 2
starts: [2]
