kind: search
algorithm: astar
hint: >
  The heuristic need not be consistent. A state whose g falls goes back on the frontier,
  and passes the saving on to its successors.
points: 0.5
generate: {count: 150, reopening: true}
