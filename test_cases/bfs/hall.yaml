kind: search
algorithm: bfs
hint: >
  An open room has very many shortest paths to each cell. Expand each cell only once.
hint_for: [budget, no_closed_set]
layout: hall
