kind: state_space
function: count_world_states
generate: {count: 60}
