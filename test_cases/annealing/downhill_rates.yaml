kind: annealing
hint: >
  From the peak, delta is -1 or -3, and T is 2. What is e^(delta / T) for each?
values: [4, 5, 2]
starts: [1]
temperatures: [2]
trials: 4000
