kind: genetic
function: select
hint: >
  All the fitnesses are 0 here. In that case, every board must have the same chance.
hint_for: [rate]
boards: [11111111, 12345678, 88888888]
fitnesses: [0, 0, 0]
trials: 500
