kind: corners_problem
hint: >
  Two paths to the same cell may have visited different corners. Each state must hold its
  own record of them. Do not keep that record on the problem.
hint_for: [goal_test]
layout: courtyard
