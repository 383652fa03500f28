kind: ida_star
generate: {count: 120, reopening: true}
