kind: dominance
function: max_heuristic
generate: {count: 48}
