kind: annealing
hint: >
  Every step picks from all the neighbours of the current state. What happened at earlier
  steps makes no difference.
hint_for: [rate]
values: [0, 50, 50, 50]
starts: [1]
temperatures: [1, 1, 1]
trials: 300
