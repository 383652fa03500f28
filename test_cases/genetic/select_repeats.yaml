kind: genetic
function: select
hint: >
  One board is listed three times, and each of its entries adds to its chance.
boards: [24748552, 32752411, 24748552, 24748552]
fitnesses: [2, 3, 2, 2]
trials: 600
