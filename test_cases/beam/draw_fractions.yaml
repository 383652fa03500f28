kind: beam
function: stochastic_beam_search
hint: >
  A value need not be a whole number, and two states of equal value are still two states.
values: [0.25, 5, 0.25, 5, 1.5]
starts: [1, 3]
trials: 800
