kind: corners_problem
hint: >
  Follow the grader's moves on paper, and write down your state after each move.
generate: {count: 100}
