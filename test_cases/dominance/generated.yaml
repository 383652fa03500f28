kind: dominance
hint: >
  Compare the heuristics state by state. The state 0 is falsy, but it can be a witness.
generate: {count: 60}
