kind: game_tree
function: minimax
tree: [1, [[4, [7, 2]], 6], [0]]
hint: A leaf can lie at any depth, and the players take turns all the way down.
