kind: dominance
function: dominance_witness
generate: {count: 48}
