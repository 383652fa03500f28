kind: weighted_astar
generate: {count: 300}
