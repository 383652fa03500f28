kind: state_space
hint: >
  A float keeps only about 16 digits. Python's integers are exact, so avoid math.pow and
  division.
world: {positions: 99991, headings: 3, ghosts: [99989, 99971, 99961], dots: 200, capsules: 4}
