kind: search
algorithm: astar
hint: >
  Trace the graph on paper: write down the frontier after each expansion, and compare it
  with what your code holds.
generate: {count: 300}
