kind: beam
function: stochastic_beam_search
hint: >
  The first pool holds states 0, 2 and 4, each once. The same state may be drawn again, as
  random.choices does it.
hint_for: [rate, uniform_selection, repeats_in_pool]
values: [1, 5, 3, 5, 8]
starts: [1, 3]
rounds: 2
trials: 2000
