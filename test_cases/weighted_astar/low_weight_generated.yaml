kind: weighted_astar
weight: 1.25
built_in_weight: 2
generate: {count: 100}
