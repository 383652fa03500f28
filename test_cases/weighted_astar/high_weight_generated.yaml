kind: weighted_astar
weight: 5
built_in_weight: 2
generate: {count: 100}
