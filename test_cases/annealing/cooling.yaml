kind: annealing
hint: >
  Ask the schedule anew at every step, starting from t = 1, and measure delta from the
  current state.
values: [2, 4, 1]
starts: [1]
temperatures: [8, 2, 0.5]
trials: 3000
