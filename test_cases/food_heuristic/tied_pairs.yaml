kind: heuristic
problem: food
hint: >
  Several pairs of dots are equally far apart. A set's order can change when a dot is
  eaten, so no value may hang on which of them comes first.
layout: |
  %%%%%%
  % .. %
  %    %
  %% % %
  %P...%
  %%%%%%
