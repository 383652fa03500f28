kind: state_space
hint: >
  Choices that are independent multiply. How many ways can 30 dots be there or eaten?
world: {positions: 120, headings: 4, ghosts: [12, 12], dots: 30}
