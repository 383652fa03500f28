kind: heuristic
problem: corners
hint: >
  Work out the true cost at this state by hand, and compare it with each term of your
  estimate.
generate: {count: 100}
