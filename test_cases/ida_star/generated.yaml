kind: ida_star
generate: {count: 280}
