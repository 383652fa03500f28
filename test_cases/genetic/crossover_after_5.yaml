kind: genetic
function: crossover
hint: >
  Each child has the first 5 columns of one parent, and the last 3 columns of the other.
hint_for: [crossover, same_child_twice]
boards: [32752411, 24415124]
cut: 5
