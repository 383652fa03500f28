kind: genetic
function: genetic_algorithm
hint: >
  This board is already a solution. Even so, the search must make all its generations.
hint_for: [stopped_early]
boards: [15863724, 15863724]
generations: 4
