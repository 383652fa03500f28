kind: beam
function: local_beam_search
hint: >
  For the marked round, write down the neighbours of all the states of the previous beam.
  Cross out the repeats, and keep the k highest.
hint_for: [not_best, not_in_pool, duplicate, beam_size]
generate: {count: 80}
thorough: true
