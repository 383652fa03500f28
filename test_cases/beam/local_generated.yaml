kind: beam
function: local_beam_search
hint: >
  Write down the pool for the round at fault, and sort it by value.
generate: {count: 80}
thorough: true
