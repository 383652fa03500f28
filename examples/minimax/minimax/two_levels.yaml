kind: game_tree
function: minimax
tree: [[3, 5], [2, 9]]
hint: MIN chooses the least value, and MAX the greatest.
