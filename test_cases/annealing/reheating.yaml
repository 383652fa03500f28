kind: annealing
hint: >
  A schedule may rise as well as fall. Take e^(delta / T) with the T that it gives for
  this step.
values: [0, 400]
starts: [1]
temperatures: [1, 4000]
trials: 100
