kind: beam
function: stochastic_beam_search
hint: >
  The pool holds states 0, 2 and 4, with the values 0.25, 0.25 and 1.5. So each draw picks
  them with the chances 1/8, 1/8 and 6/8.
hint_for: [rate, depends_on_scale]
values: [0.25, 5, 0.25, 5, 1.5]
starts: [1, 3]
trials: 800
