kind: corners_problem
hint: >
  A state is a goal exactly when all four corners have been visited.
hint_for: [goal_test]
layout: |
  %%%%%
  %. .%
  %%% %
  % % %
  %P% %
  %. .%
  %%%%%
