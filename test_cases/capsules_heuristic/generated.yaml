kind: heuristic
problem: electives.CapsuleProblem
function: electives.capsule_heuristic
generate: {count: 80, dots: [1, 4], capsules: [1, 3]}
