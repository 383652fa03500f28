kind: bidirectional
generate: {count: 450}
