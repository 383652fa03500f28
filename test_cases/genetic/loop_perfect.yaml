kind: genetic
function: genetic_algorithm
hint: >
  This board is a solution, and so are its children. Breed every generation all the same.
boards: [15863724, 15863724]
generations: 4
