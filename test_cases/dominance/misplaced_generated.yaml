kind: puzzle
function: misplaced_tiles
generate: {count: 60}
