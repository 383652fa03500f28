kind: game_tree
function: alpha_beta
tree: [[3, 1, 3], [3, 4], [3, 1, 3]]
hint: A pruned node gives only a bound. Its move may be worse than one that seems to tie with it.
