kind: state_space
hint: >
  If only the last digits differ, a float has rounded them. Python's integers are exact,
  so avoid math.pow and division.
world: {positions: 99991, headings: 3, ghosts: [99989, 99971, 99961], dots: 40, capsules: 4}
