kind: ids
generate: {count: 240}
