kind: hill_climbing
function: hill_climbing
hint: >
  Each shoulder takes one sideways move. The cap counts moves in a row, so a move uphill
  resets it.
values: [1, 1, 2, 2, 3, 3, 4, 0]
starts: [0]
sideways: 1
