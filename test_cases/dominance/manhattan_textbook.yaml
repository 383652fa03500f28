kind: puzzle
function: manhattan_distance
goal: "012345678"
width: 3
board: "724506831"
