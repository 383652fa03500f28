kind: beam
function: stochastic_beam_search
hint: >
  Every round gives k states from the pool, even when the pool has fewer than k.
generate: {count: 60}
thorough: true
