kind: heuristic
problem: food
generate: {count: 120}
