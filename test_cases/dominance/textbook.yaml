kind: puzzle
function: misplaced_tiles
goal: "012345678"
width: 3
board: "724506831"
