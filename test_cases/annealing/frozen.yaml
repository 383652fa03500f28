kind: annealing
hint: >
  T is 0 at the first step. Yield the start, and stop before you divide by it.
values: [1, 2, 3]
starts: [0]
