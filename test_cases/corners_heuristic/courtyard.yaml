kind: heuristic
problem: corners
layout: courtyard
