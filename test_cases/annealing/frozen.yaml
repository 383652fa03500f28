kind: annealing
hint: >
  T is already 0 at step 1. So yield the start, and nothing more.
hint_for: [no_stop]
values: [1, 2, 3]
starts: [0]
