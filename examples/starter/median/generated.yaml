kind: function
function: stats.median
generate: {count: 200, from: inputs.number_lists}
