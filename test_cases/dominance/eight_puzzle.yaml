kind: puzzle
hint: >
  Work out the value for this board by hand, one tile at a time.
goal: "012345678"
width: 3
states: 2000
