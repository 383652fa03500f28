kind: annealing
hint: >
  Each of the four neighbours is picked 25% of the time. A step picks only one. If the
  search does not move there, it stays where it is, and the step is over.
hint_for: [rate]
values: [3, 0, 1, 1, 6]
reach: 2
starts: [2]
temperatures: [0.75]
trials: 3000
