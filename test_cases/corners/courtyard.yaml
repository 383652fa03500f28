kind: corners_problem
hint: >
  Two paths that reach one cell may have seen different corners. That belongs in the
  state, and not on the problem.
layout: courtyard
