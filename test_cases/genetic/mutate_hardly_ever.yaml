kind: genetic
function: mutate
hint: >
  Each column has its own chance, here far below 1%. A draw from 100 whole numbers is too
  coarse for it.
boards: [32748552]
rate: 0.0001
trials: 400
