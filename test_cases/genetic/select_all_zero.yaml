kind: genetic
function: select
hint: >
  With a total of 0 there are no proportions. Draw evenly.
boards: [11111111, 12345678, 88888888]
fitnesses: [0, 0, 0]
trials: 500
