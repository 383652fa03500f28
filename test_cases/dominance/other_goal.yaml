kind: puzzle
hint: >
  This board has 3 rows of 2, and its blank belongs at the end. Look up each tile's place
  in puzzle.goal.
goal: "123450"
width: 2
