kind: annealing
hint: >
  Pick one neighbour at random, and then decide. If it is refused, the step is over.
values: [3, 0, 1, 1, 6]
reach: 2
starts: [2]
temperatures: [0.75]
trials: 3000
