kind: beam
function: stochastic_beam_search
hint: >
  Every round makes exactly k draws from the pool, even if the pool has fewer than k
  states.
hint_for: [beam_size]
generate: {count: 60}
thorough: true
