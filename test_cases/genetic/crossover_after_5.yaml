kind: genetic
function: crossover
hint: >
  The second child gets the parts that the first did not.
boards: [32752411, 24415124]
cut: 5
