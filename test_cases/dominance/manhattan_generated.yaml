kind: puzzle
function: manhattan_distance
generate: {count: 60}
