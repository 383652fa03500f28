kind: heuristic
problem: food
hint: >
  Work out the true cost at this state by hand, and compare it with each term of your
  estimate.
generate: {count: 120}
