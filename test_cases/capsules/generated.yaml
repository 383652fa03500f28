kind: problem
class: electives.CapsuleProblem
generate: {count: 80, dots: [1, 4], capsules: [1, 3]}
