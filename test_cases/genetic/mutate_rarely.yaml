kind: genetic
function: mutate
hint: >
  Each column has its own chance, here below 1%. Compare random.random() with the rate,
  and do not round it.
boards: [32748552]
rate: 0.0049
trials: 800
