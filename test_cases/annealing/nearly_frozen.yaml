kind: annealing
hint: >
  These four temperatures are very small, but none of them is 0. So the search takes four
  steps.
hint_for: [stops_when_cold]
values: [1, 1, 1]
starts: [1]
temperatures: [0.001, 1.0e-6, 1.0e-12, 1.0e-100]
