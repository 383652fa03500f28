kind: beam
function: stochastic_beam_search
hint: >
  The pool is 0, 2 and 4, each once. Make k draws from it, and put each back before the
  next.
values: [1, 5, 3, 5, 8]
starts: [1, 3]
rounds: 2
trials: 2000
