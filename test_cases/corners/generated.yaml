kind: corners_problem
hint: >
  Follow the moves on paper, and write down your state after each.
generate: {count: 100}
