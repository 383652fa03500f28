kind: heuristic
problem: corners
generate: {count: 100}
