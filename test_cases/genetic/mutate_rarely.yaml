kind: genetic
function: mutate
hint: >
  This rate is below 1%. The test random.random() < rate works for any rate, however
  small.
hint_for: [rate]
boards: [32748552]
rate: 0.0049
trials: 800
