kind: annealing
hint: >
  There is one yield for the start, and one for each step whose temperature is above 0.
generate: {count: 80}
thorough: true
