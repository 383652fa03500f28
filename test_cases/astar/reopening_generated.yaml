kind: search
algorithm: astar
hint: >
  The heuristic need not be consistent. A state whose g falls goes back on the frontier,
  and passes the saving on to its successors.
hint_for: [no_reopening]
points: 0.25
generate: {count: 80, reopening: true}
