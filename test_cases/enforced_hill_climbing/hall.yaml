kind: enforced_hill_climbing
layout: hall
heuristic: manhattan
