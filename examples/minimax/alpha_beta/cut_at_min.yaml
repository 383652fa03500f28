kind: game_tree
function: alpha_beta
tree: [[2, 1, 2], [5, 6], [1, 2, 1], [7, 8], [0, 1]]
hint: A MIN node can stop at a value below alpha. The root must pass its alpha on too.
