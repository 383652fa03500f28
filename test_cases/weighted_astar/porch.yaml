kind: weighted_astar
layout: porch
heuristic: manhattan
