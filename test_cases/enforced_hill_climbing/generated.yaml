kind: enforced_hill_climbing
generate: {count: 300}
