kind: weighted_astar
layout: hall
heuristic: euclidean
