kind: game_tree
function: alpha_beta
tree: [[[8, 9], [3, 4], [9, 8]]]
hint: A MAX node can stop at a value above beta.
