kind: problem
class: electives.CapsuleProblem
layout: |
  %%%%%%
  %o P.%
  %%% o%
  %%%%%%
