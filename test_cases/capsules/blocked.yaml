kind: problem
class: electives.CapsuleProblem
layout: |
  %%%%%%
  %P .o%
  %%%%%%
