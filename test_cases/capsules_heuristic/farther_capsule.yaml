kind: heuristic
hint: >
  The nearest capsule is not always the best one. Which one does the cheapest plan eat here?
hint_for: [overestimates, falls_too_fast]
problem: electives.CapsuleProblem
function: electives.capsule_heuristic
layout: |
  %%%%%%%%
  %oP o..%
  %%%%%%%%
