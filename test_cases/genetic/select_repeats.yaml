kind: genetic
function: select
hint: >
  One board is listed three times, and each entry adds to its chance: (2 + 2 + 2) / 9.
hint_for: [rate]
boards: [24748552, 32752411, 24748552, 24748552]
fitnesses: [2, 3, 2, 2]
trials: 600
