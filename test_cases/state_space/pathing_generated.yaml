kind: state_space
function: count_pathing_states
generate: {count: 24}
