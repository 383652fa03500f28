kind: ida_star
layout: porch
heuristic: manhattan
