kind: annealing
hint: >
  Delta and T are both tiny, and delta / T is -1. Take e^(delta / T) with both as they
  are: do not round them, or put a floor under T.
values: [0, 1.0e-20]
starts: [1]
temperatures: [1.0e-20]
trials: 200
