kind: annealing
hint: >
  T is 8 at step 1, 2 at step 2, and 0.5 at step 3. At each step, delta is measured from
  the state where the search is now.
hint_for: [rate, first_temperature]
values: [2, 4, 1]
starts: [1]
temperatures: [8, 2, 0.5]
trials: 3000
