kind: state_space
hint: >
  With no ghosts and no dots there is still one way for them to be.
world: {positions: 9, headings: 4}
