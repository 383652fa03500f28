kind: annealing
hint: >
  Every step picks evenly from all the neighbours, even one that was just refused or just
  left.
values: [0, 50, 50, 50]
starts: [1]
temperatures: [1, 1, 1]
trials: 300
