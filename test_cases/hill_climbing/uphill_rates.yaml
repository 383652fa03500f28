kind: hill_climbing
function: stochastic_hill_climbing
hint: >
  Make a list of all the higher neighbours, and then use random.choice on that list.
hint_for: [rate, first_higher, always_highest]
values: [2, 9, 1, 2, 3, 0, 4]
reach: 3
starts: [3]
trials: 2000
