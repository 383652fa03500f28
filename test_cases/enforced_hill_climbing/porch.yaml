kind: enforced_hill_climbing
layout: porch
heuristic: manhattan
