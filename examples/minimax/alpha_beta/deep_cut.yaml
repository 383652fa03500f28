kind: game_tree
function: alpha_beta
tree: [5, [[[2, 3], 7]], 5]
hint: Alpha and beta come from all the nodes above, and not only from the parent.
