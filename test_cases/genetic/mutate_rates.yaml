kind: genetic
function: mutate
hint: >
  Toss a coin for each column, and not one for the board. The rows run from 1 to 8.
boards: [32748552]
rate: 0.25
trials: 2000
