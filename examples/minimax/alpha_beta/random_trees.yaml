kind: game_tree
function: alpha_beta
generate: {count: 300}
