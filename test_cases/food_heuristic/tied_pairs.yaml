kind: heuristic
problem: food
hint: >
  Several pairs of dots are equally far apart here. If you choose one of them, your value
  must not depend on which one comes first in a set.
hint_for: [falls_too_fast, history]
layout: |
  %%%%%%
  % .. %
  %    %
  %% % %
  %P...%
  %%%%%%
