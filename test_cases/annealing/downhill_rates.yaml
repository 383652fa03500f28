kind: annealing
hint: >
  State 0 is picked half of the time. Its delta is 4 - 5 = -1 and T is 2, so the search
  goes there with probability 0.5 * e^(-1 / 2), which is about 30%.
hint_for: [rate, delta_sign, inverted_test, times_temperature, temperature_unused,
  divides_after_exp]
values: [4, 5, 2]
starts: [1]
temperatures: [2]
trials: 4000
