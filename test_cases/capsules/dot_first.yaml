kind: problem
class: electives.CapsuleProblem
layout: |
  %%%%%
  %.Po%
  %%%%%
