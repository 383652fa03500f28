kind: state_space
function: count_eating_states
generate: {count: 60}
