kind: game_tree
function: minimax
tree: [[-7, -2], [-4, -3], [-9]]
hint: The best value may be below 0.
