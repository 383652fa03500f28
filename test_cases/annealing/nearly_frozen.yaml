kind: annealing
hint: >
  Only a temperature of exactly 0 ends the search, however small it gets before that.
values: [1, 1, 1]
starts: [1]
temperatures: [0.001, 1.0e-6, 1.0e-12, 1.0e-100]
