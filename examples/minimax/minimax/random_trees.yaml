kind: game_tree
function: minimax
generate: {count: 100}
