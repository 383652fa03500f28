kind: annealing
hint: >
  Delta and T are both tiny, but delta / T is -1. Do not replace a small T by a larger
  number, and do not add anything to it.
hint_for: [depends_on_scale]
values: [0, 1.0e-20]
starts: [1]
temperatures: [1.0e-20]
trials: 200
