kind: state_space
function: count_world_states
world: {positions: 120, headings: 4, ghosts: [12, 12], dots: 30}
