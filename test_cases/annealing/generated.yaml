kind: annealing
hint: >
  Yield once for the start. Then yield once for each step whose temperature is above 0,
  even if the search did not move.
hint_for: [stopped_early, no_stop]
generate: {count: 80}
thorough: true
