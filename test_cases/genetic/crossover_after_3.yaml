kind: genetic
function: crossover
hint: >
  Each child has the first 3 columns of one parent, and the last 5 columns of the other.
hint_for: [crossover, cut_off_by_one]
boards: [32752411, 24748552]
cut: 3
